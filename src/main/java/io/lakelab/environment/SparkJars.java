package io.lakelab.environment;

import io.lakelab.lab.SparkIcebergVersions;
import io.lakelab.process.Workspace;
import io.lakelab.toolchain.Jars;
import io.lakelab.toolchain.PinnedVersions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The jars that the kit gives a Spark of its own. */
public final class SparkJars {
  private static final Pattern HADOOP = Pattern.compile("hadoop-client-api-(.+)\\.jar");

  private static final String HADOOP_AWS = "org.apache.hadoop:hadoop-aws:";

  private SparkJars() {}

  /** One of Spark's modules, then Iceberg and the S3 file systems. */
  public static List<Path> all(SparkIcebergVersions versions, String module, Workspace workspace) {
    List<Path> spark = spark(versions, module, workspace);
    return Stream.concat(spark.stream(), additions(versions, spark, workspace).stream())
        .distinct()
        .toList();
  }

  /** One of Spark's modules, such as {@code sql}, with all that it needs. */
  public static List<Path> spark(
      SparkIcebergVersions versions, String module, Workspace workspace) {
    return Jars.of(
            "Spark " + versions.spark(),
            "org.apache.spark:spark-%s_%s:%s".formatted(module, versions.scala(), versions.spark()))
        .resolve(workspace);
  }

  /** What a course adds to a plain Spark, with hadoop-aws at the version of that Spark's Hadoop. */
  public static List<Path> additions(
      SparkIcebergVersions versions, List<Path> spark, Workspace workspace) {
    String hadoop =
        versions.spark().equals(PinnedVersions.version("spark"))
            ? PinnedVersions.version("hadoop-aws")
            : spark.stream()
                .map(jar -> HADOOP.matcher(jar.getFileName().toString()))
                .filter(Matcher::matches)
                .map(match -> match.group(1))
                .findFirst()
                .orElseThrow();
    String label = "Iceberg %s for Spark %s".formatted(versions.iceberg(), versions.sparkLine());
    List<Path> iceberg = new Jars(label, iceberg(versions), null).resolve(workspace);
    List<Path> s3 = Jars.of("hadoop-aws " + hadoop, HADOOP_AWS + hadoop).resolve(workspace);
    return Stream.concat(iceberg.stream(), s3.stream()).toList();
  }

  /**
   * The additions as {@code spark.jars.packages} takes them, where their versions are known without
   * Spark's jars.
   */
  public static List<String> packages(SparkIcebergVersions versions) {
    String hadoop =
        Map.of("3.5", PinnedVersions.version("hadoop-aws"), "4.0", "3.4.1", "4.1", "3.4.2")
            .getOrDefault(versions.sparkLine(), "VERSION_OF_SPARKS_HADOOP");
    return Stream.concat(iceberg(versions).stream(), Stream.of(HADOOP_AWS + hadoop)).toList();
  }

  private static List<String> iceberg(SparkIcebergVersions versions) {
    return List.of(
        "org.apache.iceberg:iceberg-spark-runtime-%s_%s:%s"
            .formatted(versions.sparkLine(), versions.scala(), versions.iceberg()),
        "org.apache.iceberg:iceberg-aws-bundle:" + versions.iceberg());
  }
}
