package io.lakelab.diagnosis;

import io.lakelab.result.Diagnosis;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The known faults of an environment. The same table explains a probe of {@code doctor}, a failed
 * step, a cell and a submission. The first pattern that matches wins, so the particular come before
 * the general.
 */
public enum KnownFault {
  TRINO_FILES_TOO_NEW(
      "Cannot support vectorized reads.*DELTA_",
      "Trino wrote a Parquet encoding that this Iceberg release cannot read in Spark.",
      "Give Spark Iceberg 1.11.0 or newer, or set spark.sql.iceberg.vectorization.enabled=false."),
  JAVA_VERSION(
      "UnsupportedClassVersionError|getSubject is (not supported|supported"
          + " only)|NoSuchMethodException: java.nio.DirectByteBuffer",
      "The engine runs on a Java release that it does not support.",
      "Run Spark 3.5 on Java 17, and Spark 4 on Java 17 or 21: set JAVA_HOME, or spark.java-home in"
          + " the environment file."),
  ICEBERG_RUNTIME_MISMATCH(
      "(NoClassDefFoundError|NoSuchMethodError|AbstractMethodError|IncompatibleClassChangeError).{0,200}(scala[/.]|org[/.]apache[/.]spark[/.])",
      "The Iceberg runtime jar was built for another Spark or Scala.",
      "Use the iceberg-spark-runtime-<Spark>_<Scala> jar that matches, such as 3.5_2.12 or"
          + " 4.1_2.13."),
  ICEBERG_RUNTIME_MISSING(
      "Cannot find catalog plugin class",
      "Spark has no Iceberg runtime jar.",
      "Add iceberg-spark-runtime for your Spark and Scala to Spark's jars."),
  HADOOP_AWS_MISSING(
      "S3AFileSystem not found",
      "Spark has no hadoop-aws jar, so it cannot read s3a:// paths.",
      "Add hadoop-aws, at the version of Spark's hadoop-client-api jar, and the AWS bundle that it"
          + " depends on."),
  HADOOP_AWS_MISMATCH(
      "For input string:"
          + " \"\\d+(s|ms|h)\"|(NoClassDefFoundError|NoSuchMethodError).{0,80}(org[/.]apache[/.]hadoop[/.]|awssdk/transfer/)",
      "hadoop-aws is not the version of Spark's own Hadoop.",
      "Use the hadoop-aws version of Spark's hadoop-client-api jar: 3.3.4 for Spark 3.5, 3.4.2 for"
          + " Spark 4.1."),
  AWS_SDK_MISSING(
      "Cannot initialize FileIO|NoClassDefFoundError: software/amazon",
      "Iceberg's S3FileIO cannot find the AWS SDK v2.",
      "Add iceberg-aws-bundle, at the version of the Iceberg runtime, to Spark's jars."),
  SPARK_CRASH(
      "A fatal error has been detected by the Java Runtime|SIGSEGV",
      "From 3.5.4 on, Spark's JVM can crash on a read with Iceberg 1.7.1 or older.",
      "Give Spark Iceberg 1.7.2 or newer."),
  EXTENSIONS_MISSING(
      "Syntax error at or near 'CALL'|(UPDATE|MERGE INTO) TABLE is not supported temporarily",
      "Iceberg's SQL extensions are not loaded.",
      "Set spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions."),
  CATALOG_UNKNOWN_TO_SPARK(
      "requires a single-part namespace|Catalog '[^']+' plugin class not found",
      "Spark has no catalog of this name.",
      "Define spark.sql.catalog.<name> in Spark's settings, or use the name that they define. If"
          + " learners define it in their code, set spark.settings to file."),
  REGION_MISSING(
      "Unable to load region",
      "No region is set for Iceberg's S3 client.",
      "Set client.region on the catalog, or AWS_REGION. Most S3-compatible stores take us-east-1."),
  FILE_IO_GOES_TO_AWS(
      "must be addressed using the specified endpoint",
      "Iceberg's S3FileIO has no endpoint, so table files would go to AWS. It does not read the"
          + " fs.s3a.* settings.",
      "Set s3.endpoint and s3.path-style-access on the catalog."),
  EXECUTOR_JARS(
      "ClassNotFoundException: org.apache.iceberg.spark.source",
      "The cluster's executors have no Iceberg runtime jar.",
      "Install the jars on every worker, or set spark.send-jars to true."),
  OAUTH_SCOPE(
      "invalid_scope",
      "The catalog refuses the OAuth scope.",
      "Set catalog.scope. Polaris wants PRINCIPAL_ROLE:ALL."),
  OAUTH_CREDENTIAL(
      "invalid_client|unauthorized_client|NotAuthorizedException",
      "The catalog refuses the sign-in.",
      "Check catalog.credential (client-id:client-secret) and catalog.realm."),
  WAREHOUSE_UNKNOWN(
      "Unable to find warehouse|NoSuchWarehouseException|Warehouse .{0,100}is not known",
      "The catalog server has no warehouse of this name.",
      "Set catalog.warehouse to the catalog's name on the server, not to an S3 path."),
  VENDING_UNAVAILABLE(
      "Credential vending was requested",
      "The catalog was asked for storage credentials, and has none to give.",
      "Set catalog.vended-credentials to false, or give the catalog server a role that it can"
          + " assume."),
  PURGE_DISABLED(
      "Unable to purge entity",
      "The catalog does not allow DROP TABLE with PURGE.",
      "Drop without PURGE, or set DROP_WITH_PURGE_ENABLED=true in Polaris."),
  NO_PRIVILEGE(
      "is not authorized for op|ForbiddenException: Forbidden",
      "The account lacks a privilege in the catalog.",
      "Grant the account's role the right to manage the catalog's content (in Polaris:"
          + " CATALOG_MANAGE_CONTENT)."),
  CATALOG_STORAGE_KEYS(
      "(Server error|Service failed).{0,40}S3Exception",
      "Storage refuses the keys of the catalog server itself.",
      "Correct the storage keys in the catalog server's own settings. Yours are not at fault."),
  TRINO_NO_FILE_SYSTEM(
      "No factory for location",
      "Trino's catalog has no S3 file system.",
      "Set fs.s3.enabled=true (fs.native-s3.enabled=true in Trino 476) with s3.endpoint and"
          + " s3.region in the catalog's properties."),
  TRINO_SIGN_IN(
      "Authentication failed|Error starting query.{0,200}(401|Unauthorized)",
      "Trino refuses the sign-in.",
      "Check trino.user with trino.password or trino.token."),
  TRINO_CATALOG_UNKNOWN(
      "Catalog '[^']+' (not found|does not exist)",
      "Trino has no catalog of this name.",
      "Set trino.catalog to a name that SHOW CATALOGS lists."),
  CONSOLE_PORT(
      "S3 API Requests must be made to API port",
      "The endpoint is the store's web console, not its S3 API.",
      "Use the API port in storage.endpoint: for MinIO and RustFS 9000, not 9001."),
  BATCH_DELETE_CHECKSUM(
      "(?i)Missing required header.{0,40}Content-Md5",
      "The store is older than the AWS SDK, and refuses its batch deletes.",
      "Upgrade the store. Until then, purging a table or expiring snapshots may leave files"
          + " behind."),
  ACCESS_KEY(
      "InvalidAccessKeyId|Access Key Id you provided does not exist",
      "The store does not know the access key.",
      "Check storage.access-key. On IBM COS it is the HMAC access_key_id, not the API key."),
  SECRET_KEY(
      "SignatureDoesNotMatch|signature we calculated does not match",
      "The secret key does not belong to the access key.",
      "Check storage.secret-key."),
  BUCKET_MISSING(
      "NoSuchBucket|specified bucket does not exist",
      "The bucket does not exist at this endpoint.",
      "Create the bucket, or correct storage.bucket. On IBM COS the endpoint must be that of the"
          + " bucket's region."),
  STORAGE_DENIED(
      "AccessDenied|Status Code: 403",
      "The store refuses this account.",
      "Check the keys, and give the account a policy to list, read, write and delete in the"
          + " bucket."),
  CERTIFICATE(
      "PKIX path|No subject alternative|No name matching",
      "The server's TLS certificate is not trusted.",
      "Name your CA's PEM file in ca-certificate, and use a host name that the certificate lists."),
  TRINO_CANNOT_REACH_STORAGE(
      "Failed checking new table's location|TrinoFileSystemException.*(Unable to execute HTTP"
          + " request|Connection refused)",
      "Trino cannot reach storage, which may be reachable from here but not from where Trino runs.",
      "Set s3.endpoint in Trino's catalog properties to an address that Trino's own machine or"
          + " container can reach."),
  UNREACHABLE(
      "ConnectException|UnknownHostException|Connection refused|[Cc]onnect timed"
          + " out|NoRouteToHost|Read timed out|ApiCall(Attempt)?TimeoutException",
      "A service does not answer at its address.",
      "Start the service, or correct its address. An address that works on the host may not work"
          + " where the engine runs."),

  // These leave no message of their own; a probe finds them.
  PATH_STYLE_OFF(
      null,
      "The bucket's name is put in the host name, which this store does not serve.",
      "Set storage.path-style to true: s3.path-style-access for Iceberg, fs.s3a.path.style.access"
          + " for Hadoop."),
  WRONG_REGION_ENDPOINT(
      null,
      "The bucket exists, but not in the region of this endpoint.",
      "Set storage.endpoint to the endpoint of the bucket's own region."),
  S3A_GOES_TO_AWS(
      null,
      "Spark has no endpoint for s3a:// paths, so it would look for the bucket on AWS.",
      "Set spark.hadoop.fs.s3a.endpoint, with the keys and path.style.access, in Spark's settings"
          + " or under spark.conf."),
  SPARK_ELSEWHERE(
      null,
      "Spark's own settings give the catalog's name to another catalog than the environment file"
          + " does.",
      "Make spark.sql.catalog.<name>.uri and warehouse agree with catalog.uri and"
          + " catalog.warehouse."),
  DIFFERENT_CATALOGS(
      null,
      "Spark and Trino use different catalogs: one does not see the other's table.",
      "Point Trino's catalog at the same URI and warehouse as Spark's, or correct trino.catalog."),
  SPARK_CACHE(
      null,
      "Spark's catalog cache hides a write by another engine until the table has been left alone"
          + " for 30 s.",
      "Run REFRESH TABLE in Spark after Trino writes, or set cache-enabled=false on the catalog.");

  @SuppressWarnings("ImmutableEnumChecker") // Pattern is immutable.
  private final @Nullable Pattern symptom;

  private final String cause;
  private final String fix;

  KnownFault(@Nullable String symptom, String cause, String fix) {
    this.symptom = symptom == null ? null : Pattern.compile(symptom, Pattern.DOTALL);
    this.cause = cause;
    this.fix = fix;
  }

  /** The fault that shows in a whole chain of causes, if it is a known one. */
  public static Optional<KnownFault> in(List<String> causes) {
    String text = String.join("\n", causes);
    return Stream.of(values())
        .filter(fault -> fault.symptom != null && fault.symptom.matcher(text).find())
        .findFirst();
  }

  boolean isOfSigningIn() {
    return Set.of(ACCESS_KEY, SECRET_KEY, OAUTH_CREDENTIAL, CATALOG_STORAGE_KEYS).contains(this);
  }

  public Diagnosis diagnosis() {
    return new Diagnosis(name().toLowerCase(Locale.ROOT).replace('_', '-'), cause, fix);
  }

  /** This fault, found by a probe that saw this. */
  public LakelabException found(String message, List<String> evidence) {
    return new LakelabException(
        new Failure(Owner.ENVIRONMENT, Exit.FAILED, message, null, diagnosis(), evidence));
  }
}
