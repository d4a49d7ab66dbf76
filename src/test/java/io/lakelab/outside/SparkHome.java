package io.lakelab.outside;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import io.lakelab.catalog.CatalogAccess;
import io.lakelab.environment.LocalSpark;
import io.lakelab.environment.SparkJars;
import io.lakelab.lab.SparkIcebergVersions;
import io.lakelab.process.Workspace;
import io.lakelab.result.Secrets;
import io.lakelab.storage.StorageAccess;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.PinnedVersions;
import io.lakelab.toolchain.Python;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Spark's own distribution, from conda-forge's PySpark, with jars and defaults of a test's
 * choosing.
 */
public final class SparkHome {
  private SparkHome() {}

  public static Path distribution(Workspace workspace) {
    Tools.require("micromamba");
    return Python.installed(PinnedVersions.version("spark"), workspace).pyspark();
  }

  /** What a course adds to the distribution. */
  public static List<Path> additions(Workspace workspace, SparkIcebergVersions versions) {
    return SparkJars.additions(versions, SparkJars.spark(versions, "sql", workspace), workspace);
  }

  public static Path make(Workspace workspace, List<Path> additions, Map<String, String> defaults)
      throws IOException {
    return stock(
        workspace,
        additions,
        ImmutableMap.<String, String>builder()
            .putAll(defaults)
            .put("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
            .buildOrThrow());
  }

  /** The same, without the flags that make the tests quicker. */
  public static Path stock(Workspace workspace, List<Path> additions, Map<String, String> defaults)
      throws IOException {
    Path home = workspace.scratch("spark-home-" + Secrets.randomHex(4));
    Folders.copy(distribution(workspace).resolve("bin"), home.resolve("bin"));
    Path jars = Files.createDirectory(home.resolve("jars"));
    try (Stream<Path> own = Files.list(distribution(workspace).resolve("jars"))) {
      for (Path jar : Stream.concat(own, additions.stream()).toList()) {
        Files.deleteIfExists(jars.resolve(jar.getFileName()));
        Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
      }
    }
    Folders.write(
        home.resolve("conf/spark-defaults.conf"),
        defaults.entrySet().stream()
            .map(entry -> entry.getKey() + " " + entry.getValue() + "\n")
            .collect(joining()));
    return home;
  }

  /** The defaults of a Spark that is set up rightly for a catalog. */
  public static Map<String, String> defaults(String catalog, URI rest, StorageAccess storage) {
    Map<String, String> properties = new HashMap<>(storage.icebergProperties());
    properties.putAll(Map.of("type", "rest", "uri", rest.toString()));
    Map<String, String> defaults =
        new HashMap<>(new CatalogAccess(catalog, properties).sparkSettings(catalog));
    storage.hadoopProperties().forEach((key, value) -> defaults.put("spark.hadoop." + key, value));
    defaults.put("spark.sql.extensions", LocalSpark.SETTINGS.get("spark.sql.extensions"));
    return defaults;
  }
}
