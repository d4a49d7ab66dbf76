package io.lakelab.diagnosis;

import io.lakelab.result.Owner;
import java.util.List;
import java.util.regex.Pattern;

/** Decides from an error's causes whose fault it is. What is not recognised is nobody's. */
public final class Blame {
  /** The line with which a Trino error is marked if Trino counts it among the user's. */
  public static final String TRINO_USER_ERROR = "Error type: USER_ERROR";

  private static final Pattern OF_THE_SURROUNDINGS =
      Pattern.compile(
          String.join(
              "|",
              "process ended unexpectedly",
              "NoClassDefFoundError|OutOfMemoryError|No space left on device",
              "ServiceFailureException|ServiceUnavailableException|CommitStateUnknownException",
              "RESTException|SdkClientException|S3Exception|java\\.net\\.",
              "(Status Code:|HTTP|HTTP Error) 5\\d\\d\\b"));

  /** What the engines, Iceberg and Python throw at code that is wrong in itself. */
  private static final Pattern OF_THE_CODE =
      Pattern.compile(
          String.join(
              "|",
              "(?m)^([\\w.]+\\.)?\\w*(Analysis|Parse|NoSuch(Table|View|Namespace|Database|Procedure)|AlreadyExists"
                  + "|NamespaceNotEmpty|NonEmptyNamespace|Validation|BadRequest|IllegalArgument|UnsupportedOperation"
                  + "|NumberFormat|Arithmetic|DateTime|SparkRuntime|SparkUpgrade|SparkArrayIndexOutOfBounds|BadRecord)Exception:",
              "^org\\.apache\\.spark\\.sql\\.catalyst\\.analysis\\.",
              "\\[(MALFORMED_RECORD_IN_PARSING|MERGE_CARDINALITY_VIOLATION)",
              "Null value appeared in non-nullable field",
              "^(Name|UnboundLocal|Type|Value|Key|Index|Attribute|ZeroDivision|Assertion|Syntax|Indentation|Tab"
                  + "|Recursion|NotImplemented|PySpark(Type|Value|Attribute|Assertion|NotImplemented))Error:",
              "^" + TRINO_USER_ERROR));

  private Blame() {}

  /** For a step of a lab, which a known fault of the environment excuses. */
  static Owner of(List<String> causes) {
    if (KnownFault.in(causes).isPresent() || mention(causes, OF_THE_SURROUNDINGS)) {
      return Owner.ENVIRONMENT;
    }
    return mention(causes, OF_THE_CODE) ? Owner.LAB : Owner.UNKNOWN;
  }

  /**
   * For a learner's code on a lakehouse that is known to work. There a catalog that does not exist
   * is their own mistake, although it would be a fault in someone's environment.
   */
  public static boolean isOfTheCode(List<String> causes) {
    return mention(causes, OF_THE_CODE) && !mention(causes, OF_THE_SURROUNDINGS);
  }

  private static boolean mention(List<String> causes, Pattern pattern) {
    return causes.stream().anyMatch(pattern.asPredicate());
  }
}
