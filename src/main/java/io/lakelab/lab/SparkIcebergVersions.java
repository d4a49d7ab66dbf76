package io.lakelab.lab;

import static java.util.Objects.requireNonNullElse;

import io.lakelab.result.LakelabException;
import io.lakelab.toolchain.PinnedVersions;
import org.jspecify.annotations.Nullable;

/** A Spark release and the Iceberg runtime that it is given. */
public record SparkIcebergVersions(String spark, String iceberg) {
  public static final String SPARK = "(3\\.5|4\\.\\d+)\\.\\d+(-\\w+)?";
  public static final String SPARK_DESCRIPTION = "a full Spark 3.5 or 4 version, such as 3.5.4";
  static final String ICEBERG = "\\d+\\.\\d+\\.\\d+(-\\w+)?";
  static final String ICEBERG_DESCRIPTION = "a full Iceberg version, such as 1.11.0";

  public SparkIcebergVersions {
    if (!spark.matches(SPARK)) {
      throw LakelabException.badInput("\"%s\" is not %s.".formatted(spark, SPARK_DESCRIPTION));
    }
    if (!iceberg.matches(ICEBERG)) {
      throw LakelabException.badInput("\"%s\" is not %s.".formatted(iceberg, ICEBERG_DESCRIPTION));
    }
  }

  public static SparkIcebergVersions pinned() {
    return new SparkIcebergVersions(
        PinnedVersions.version("spark"), PinnedVersions.version("iceberg"));
  }

  /** These versions, except where another is given. */
  public SparkIcebergVersions unless(@Nullable String otherSpark, @Nullable String otherIceberg) {
    return new SparkIcebergVersions(
        requireNonNullElse(otherSpark, spark), requireNonNullElse(otherIceberg, iceberg));
  }

  public String scala() {
    return spark.startsWith("3.") ? "2.12" : "2.13";
  }

  /** Such as {@code 3.5}. */
  public String sparkLine() {
    return spark.substring(0, spark.indexOf('.', 2));
  }

  @Override
  public String toString() {
    return "Spark %s, Iceberg %s".formatted(spark, iceberg);
  }
}
