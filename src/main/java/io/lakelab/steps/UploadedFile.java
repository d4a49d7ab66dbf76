package io.lakelab.steps;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import io.lakelab.engine.spark.SparkClient;
import io.lakelab.input.CsvFile;
import io.lakelab.input.DataFormat;
import io.lakelab.result.Owner;
import io.lakelab.storage.Location;
import io.lakelab.table.Column;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A file that a learner put in their bucket, read as Spark would read it with the right options.
 */
record UploadedFile(Lake lake, Location object, String format) {
  private static final int MOST_FILES = 20;

  /**
   * Spark's defaults take neither doubled quotes nor line ends in a cell, and a learner may have
   * said so.
   */
  private static final Map<String, String> SPREADSHEET_QUOTING =
      Map.of("escape", "\"", "multiLine", "true");

  /** The data files at a key, or below one that ends in a slash. */
  static List<UploadedFile> at(Lake lake, String key) {
    Location place = lake.folder().resolve(key);
    List<UploadedFile> uploads =
        lake
            .reader()
            .once(List.of("objects", place), () -> lake.storage().list(place, 1000))
            .stream()
            .filter(object -> key.endsWith("/") || object.equals(place))
            .map(object -> new UploadedFile(lake, object, DataFormat.of(object.key())))
            .filter(upload -> DataFormat.KNOWN.contains(upload.format()))
            .toList();
    if (uploads.isEmpty() || uploads.size() > MOST_FILES) {
      throw new NotCheckableException(
          "There %s at %s to compare the table with"
              .formatted(
                  uploads.isEmpty()
                      ? "is no CSV, Parquet or JSON file"
                      : "are more than %d files".formatted(MOST_FILES),
                  place));
    }
    return uploads;
  }

  /** Whether a table has a column for each name in the file's header. */
  boolean hasNamesIn(Snapshots table) {
    return names().stream()
        .allMatch(name -> table.metadata().schema().caseInsensitiveFindField(name) != null);
  }

  private List<String> names() {
    return columns(Map.of()).stream().map(Column::name).toList();
  }

  /** Whether Spark would infer a type other than text for some column. */
  boolean hasTypedColumn() {
    return columns(Map.of("inferSchema", "true")).stream()
        .anyMatch(column -> !column.type().equals("string"));
  }

  /** The file against a table's rows, whatever types the table gave the cells. */
  Difference compareWith(Rows table) {
    return lake.reader().once(List.of(object, table), () -> compare(table));
  }

  /**
   * Whether the table seems to hold the file's rows, read with options that the kit does not know.
   */
  boolean mayBeReadOtherwise(Rows table) {
    Difference difference = compareWith(table);
    return difference.hasSameColumns()
        && Comparison.align(table, names()).isPresent()
        && difference.expected().size() == table.size()
        && IntStream.range(0, difference.expected().columns().size())
            .anyMatch(
                i ->
                    difference.expected().columns().get(i).type().equals("string")
                        && !difference.actual().columns().get(i).type().equals("string"));
  }

  private Difference compare(Rows table) {
    List<String> names = names();
    // A table without the file's names is compared by position, so that they cost marks once.
    Rows actual = Comparison.align(table, names).orElse(table);
    if (actual.columns().size() != names.size() || !format.equals("csv")) {
      return Comparison.TOLERANT.compare(rows(Map.of()), actual);
    }
    Difference difference = compareCsv(actual, Map.of());
    if (difference.isEmpty()) {
      return difference;
    }
    Difference quoted = compareCsv(actual, SPREADSHEET_QUOTING);
    return quoted.missing().size() < difference.missing().size() ? quoted : difference;
  }

  private Difference compareCsv(Rows actual, Map<String, String> dialect) {
    Map<String, String> options = new HashMap<>(dialect);
    options.put("schema", SparkClient.schemaOf(actual.columns()));
    options.put("mode", "FAILFAST");

    try {
      return Comparison.TOLERANT.compare(rows(options), actual);
    } catch (EngineError error) {
      if (error.failure().owner() != Owner.LAB) {
        throw error;
      }
      // The file does not fit the table's types, so it is read under its own.
      options.keySet().removeAll(Set.of("schema", "mode"));
      options.put("inferSchema", "true");
      return Comparison.TOLERANT.compare(rows(options).renamed(actual.names()), actual);
    }
  }

  private List<Column> columns(Map<String, String> options) {
    return lake.endpoints().spark().answers().get(key("columns", options), () -> read(options));
  }

  private Rows rows(Map<String, String> options) {
    Supplier<Rows> reading =
        () -> {
          read(options);
          return lake.inspector().collect().rows();
        };
    return lake.endpoints().spark().answers().get(key("rows", options), reading);
  }

  /** A whole class uploads the same bytes, which Spark need read only once. */
  private List<Object> key(String what, Map<String, String> options) {
    return List.of(
        what,
        format,
        Map.copyOf(options),
        lake.reader().once(List.of("hash", object), () -> lake.storage().sha256(object)));
  }

  @CanIgnoreReturnValue
  private List<Column> read(Map<String, String> given) {
    Map<String, String> options = new LinkedHashMap<>();
    if (format.equals("csv")) {
      Supplier<String> beginning = () -> lake.storage().beginning(object, 1 << 14).orElse("");
      options.put("header", "true");
      options.put(
          "sep",
          String.valueOf(
              CsvFile.separatorOf(lake.reader().once(List.of("beginning", object), beginning))));

      options.putAll(given);
    }
    return lake.inspector().read(format, object.toString(), options);
  }
}
