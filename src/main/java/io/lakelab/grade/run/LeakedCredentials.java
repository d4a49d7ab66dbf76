package io.lakelab.grade.run;

import static java.util.Objects.requireNonNullElse;

import io.lakelab.result.Secrets;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The credentials that a student left in their code. */
public record LeakedCredentials(List<String> values) {
  public static final String NOTE =
      "Your code holds what looks like a real key. It is masked here, but you have handed it in:"
          + " revoke it, and read keys from environment variables.";

  private static final Pattern LABELLED =
      Pattern.compile(
          "(?i)(?:secret|passw|token|credential|access[._-]?key|api[._-]?key)[\\w.-]{0,30}['\"\\]]{0,2}\\s{0,40}(?::\\s?str\\s{0,9})?[=,:]\\s{0,40}(?:[a-z]?['\"]([^'\"\\s]{6,400})['\"]|(?<==)([\\w/+]{12,400})(?=[;\\s]|$))");
  private static final Pattern BY_SHAPE =
      Pattern.compile("(?<!\\w)(AKIA[A-Z0-9]{16}|[0-9a-f]{32}|[0-9a-f]{48})(?!\\w)");
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?i)[<{$].*|.*(your|xxx|\\*\\*\\*|changeme|example\\b).*|(org|com|software)\\.[\\w.]+|(?-i)[A-Z]+(_[A-Z]+)+|[a-z]+(_[a-z]+)+");

  public static LeakedCredentials in(String source) {
    return new LeakedCredentials(
        Stream.concat(
                LABELLED
                    .matcher(source)
                    .results()
                    .map(match -> requireNonNullElse(match.group(1), match.group(2))),
                BY_SHAPE.matcher(source).results().map(MatchResult::group))
            .filter(PLACEHOLDER.asMatchPredicate().negate())
            .distinct()
            .limit(100)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList());
  }

  /**
   * The masks are the student's own, so that one student's "key" cannot blank another's feedback.
   */
  public String maskData(String text) {
    // The name of an enum's constant must still read as one.
    if (text.matches("[A-Z_]{1,12}")) {
      return text;
    }
    String masked = Secrets.mask(text);
    for (String value : values) {
      masked = masked.replace(value, "****");
    }
    return masked;
  }
}
