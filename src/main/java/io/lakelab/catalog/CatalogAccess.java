package io.lakelab.catalog;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** A catalog's name in Spark, and the Iceberg properties that reach it. */
public record CatalogAccess(String name, Map<String, String> properties) {
  /** The property that asks a REST catalog for storage credentials. */
  public static final String DELEGATION = "header.X-Iceberg-Access-Delegation";

  public boolean isRest() {
    return Objects.equals(properties.get("type"), "rest");
  }

  /** The settings that give Spark this catalog under some name. */
  public Map<String, String> sparkSettings(String sparkName) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("spark.sql.catalog." + sparkName, "org.apache.iceberg.spark.SparkCatalog");
    properties.forEach(
        (key, value) -> settings.put("spark.sql.catalog." + sparkName + "." + key, value));
    return settings;
  }

  @Override
  public String toString() {
    return name;
  }
}
