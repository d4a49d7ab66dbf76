package io.lakelab.environment;

import com.google.common.collect.Maps;
import io.lakelab.catalog.CatalogAccess;
import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.diagnosis.KnownFault;
import io.lakelab.engine.Account;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Role;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds in Spark's own settings the faults that must not be found by trying, since the try would
 * send the account's keys and files to AWS.
 */
public final class SparkSettingsCheck {
  private SparkSettingsCheck() {}

  public static void check(Lake lake) {
    Account account = lake.endpoints().account(Role.LEARNER);
    Map<String, String> settings = new HashMap<>();
    lake.spark()
        .run("SET")
        .rows()
        .forEach(row -> settings.put(String.valueOf(row.get(0)), String.valueOf(row.get(1))));
    // The listing holds the account's secrets, and has no place in a report.
    lake.journal().drain();
    String catalog = "spark.sql.catalog." + account.catalog().name();
    if (!settings.containsKey(catalog)) {
      List<String> known =
          settings.keySet().stream()
              .filter(key -> key.matches("spark\\.sql\\.catalog\\.[^.]+"))
              .sorted()
              .toList();
      throw KnownFault.CATALOG_UNKNOWN_TO_SPARK.found(
          "Spark's settings have no " + catalog,
          List.of(
              "The catalogs that they define: "
                  + (known.isEmpty() ? "none" : String.join(", ", known))));
    }
    boolean onAws = account.storage().endpoint().getHost().endsWith(".amazonaws.com");
    if (!onAws
        && settings.keySet().stream()
            .noneMatch(
                key -> key.matches("(spark\\.hadoop\\.)?fs\\.s3a\\.(bucket\\..*\\.)?endpoint"))
        && !hasCoreSite(lake)) {
      throw KnownFault.S3A_GOES_TO_AWS.found(
          "Spark's settings have no spark.hadoop.fs.s3a.endpoint", List.of());
    }
    String fileIo =
        settings.getOrDefault(
            catalog + ".io-impl", account.catalog().isRest() ? "ResolvingFileIO" : "HadoopFileIO");
    if (fileIo.endsWith("HadoopFileIO")
        || settings.containsKey(catalog + "." + CatalogAccess.DELEGATION)) {
      return;
    }
    Set<String> served = account.catalog().isRest() ? servedKeys(account.catalog()) : Set.of();
    Predicate<String> isSet =
        key -> settings.containsKey(catalog + "." + key) || served.contains(key);
    if (!onAws
        && !isSet.test("s3.endpoint")
        && !isSetInSpark(lake, "getenv", "AWS_ENDPOINT_URL")
        && !isSetInSpark(lake, "getenv", "AWS_ENDPOINT_URL_S3")) {
      throw KnownFault.FILE_IO_GOES_TO_AWS.found(
          "Spark's settings have no %s.s3.endpoint".formatted(catalog),
          List.of("The catalog's FileIO is " + fileIo));
    }
    if (!isSet.test("client.region")
        && !isSetInSpark(lake, "getenv", "AWS_REGION")
        && !isSetInSpark(lake, "getProperty", "aws.region")
        && !Files.exists(Path.of(System.getProperty("user.home"), ".aws", "config"))) {
      throw KnownFault.REGION_MISSING.found(
          "Spark's settings have no %s.client.region, and its process has no AWS_REGION"
              .formatted(catalog),
          List.of());
    }
  }

  /** The properties that the catalog server hands to its clients. */
  private static Set<String> servedKeys(CatalogAccess access) {
    Map<String, String> own =
        Maps.filterKeys(access.properties(), key -> !key.matches("(s3|client)\\..*"));
    try (RestCatalogClient client =
        new RestCatalogClient(new CatalogAccess(access.name(), own), Duration.ofSeconds(10))) {

      return client.properties().keySet();
    }
  }

  private static boolean hasCoreSite(Lake lake) {
    return isTrue(
        lake, "reflect('java.lang.ClassLoader', 'getSystemResource', 'core-site.xml') <> 'null'");
  }

  private static boolean isSetInSpark(Lake lake, String method, String name) {
    return isTrue(
        lake, "reflect('java.lang.System', '%s', '%s') <> 'null'".formatted(method, name));
  }

  private static boolean isTrue(Lake lake, String condition) {
    return Objects.equals(lake.spark().run("SELECT " + condition).value(), true);
  }
}
