package io.lakelab.steps;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.engine.Absent;
import io.lakelab.engine.Engine;
import io.lakelab.engine.EngineError;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Location;
import io.lakelab.table.Column;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A file that a learner put in their bucket, read as Spark would read it with the right options.
 */
record Upload(Lake lake, Location object, String format) {
  private static final int MOST_FILES = 20;
  private static final Map<String, String> FORMATS =
      Map.of(
          "csv", "csv", "tsv", "csv", "txt", "csv", "parquet", "parquet", "json", "json", "jsonl",
          "json");

  /** The data files at a key, or below one that ends in a slash. */
  static List<Upload> at(Lake lake, String key) {
    Location place = lake.folder().resolve(key);
    List<Upload> uploads =
        lake.storage().list(place, 1000).stream()
            .filter(object -> key.endsWith("/") || object.equals(place))
            .flatMap(
                object ->
                    Stream.ofNullable(
                            FORMATS.get(
                                com.google.common.io.Files.getFileExtension(object.key())
                                    .toLowerCase(Locale.ROOT)))
                        .map(format -> new Upload(lake, object, format)))
            .toList();
    if (uploads.isEmpty() || uploads.size() > MOST_FILES) {
      throw new Absent(
          "There %s at %s to compare the table with"
              .formatted(
                  uploads.isEmpty()
                      ? "is no CSV, Parquet or JSON file"
                      : "are more than %d files".formatted(MOST_FILES),
                  place));
    }
    return uploads;
  }

  List<String> names() {
    return read(Map.of()).stream().map(Column::name).toList();
  }

  /** Whether Spark would infer a type other than text for some column. */
  boolean hasTypedColumn() {
    return read(Map.of("inferSchema", "true")).stream()
        .anyMatch(column -> !column.type().equals("string"));
  }

  /** The file against a table's rows, whatever types the table gave the cells. */
  Difference compareWith(Rows table) {
    List<String> names = names();
    // A table without the file's names is compared by position, so that they cost marks once.
    Rows actual = Comparison.align(table, names).orElse(table);
    if (actual.columns().size() == names.size() && format.equals("csv")) {
      read(
          Map.of(
              "schema",
              actual.columns().stream()
                  .map(column -> Engine.SPARK.quoted(column.name()) + " " + column.type())
                  .collect(joining(", ")),
              "mode",
              "FAILFAST"));
      try {
        return Comparison.TOLERANT.compare(lake.inspector().collect().rows(), actual);
      } catch (EngineError error) {
        if (!error.mentions("MALFORMED_RECORD")) {
          throw error;
        }
        read(Map.of("inferSchema", "true"));
      }
    }
    return Comparison.TOLERANT.compare(lake.inspector().collect().rows(), actual);
  }

  @CanIgnoreReturnValue
  private List<Column> read(Map<String, String> given) {
    Map<String, String> options = new LinkedHashMap<>();
    if (format.equals("csv")) {
      String header =
          lake.storage().beginning(object, 1 << 14).orElse("").lines().findFirst().orElse("");
      options.putAll(
          Map.of(
              "header",
              "true",
              "sep",
              Stream.of(",", ";", "\t", "|")
                  .max(
                      Comparator.comparingInt(
                          separator -> CharMatcher.anyOf(separator).countIn(header)))
                  .orElseThrow()));
      options.putAll(given);
    }
    return lake.inspector().read(format, object.toString(), options);
  }
}
