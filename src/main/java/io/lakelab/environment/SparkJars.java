package io.lakelab.environment;

import io.lakelab.lab.Versions;
import io.lakelab.runtime.Jars;
import io.lakelab.runtime.Pinned;
import io.lakelab.runtime.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The jars that the kit gives a Spark of its own. */
public final class SparkJars {
  private static final Pattern HADOOP = Pattern.compile("hadoop-client-api-(.+)\\.jar");

  private SparkJars() {}

  /** Spark, then Iceberg and the S3 file systems. */
  public static List<Path> all(Versions versions, Workspace workspace) {
    List<Path> spark = spark(versions, "sql", workspace);
    return Stream.concat(spark.stream(), additions(versions, spark, workspace).stream())
        .distinct()
        .toList();
  }

  /** One of Spark's modules, such as {@code sql}, with all that it needs. */
  public static List<Path> spark(Versions versions, String module, Workspace workspace) {
    return Jars.of(
            "Spark " + versions.spark(),
            "org.apache.spark:spark-%s_%s:%s".formatted(module, versions.scala(), versions.spark()))
        .resolve(workspace);
  }

  /** What a course adds to a plain Spark, with hadoop-aws at the version of that Spark's Hadoop. */
  public static List<Path> additions(Versions versions, List<Path> spark, Workspace workspace) {
    String hadoop =
        versions.spark().equals(Pinned.version("spark"))
            ? Pinned.version("hadoop-aws")
            : spark.stream()
                .map(jar -> HADOOP.matcher(jar.getFileName().toString()))
                .filter(Matcher::matches)
                .map(match -> match.group(1))
                .findFirst()
                .orElseThrow();
    return Stream.of(
            Jars.of(
                "Iceberg %s for Spark %s".formatted(versions.iceberg(), versions.sparkLine()),
                "org.apache.iceberg:iceberg-spark-runtime-%s_%s:%s"
                    .formatted(versions.sparkLine(), versions.scala(), versions.iceberg()),
                "org.apache.iceberg:iceberg-aws-bundle:" + versions.iceberg()),
            Jars.of("hadoop-aws " + hadoop, "org.apache.hadoop:hadoop-aws:" + hadoop))
        .flatMap(jars -> jars.resolve(workspace).stream())
        .toList();
  }
}
