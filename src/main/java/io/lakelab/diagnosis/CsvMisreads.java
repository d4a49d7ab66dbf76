package io.lakelab.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import io.lakelab.result.Diagnosis;
import io.lakelab.table.Column;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Notices the usual ways in which Spark misreads a CSV file, to explain a later failure. */
public final class CsvMisreads {
  private static final int BYTES_READ = 1 << 16;
  private static final Pattern TYPE_NAME =
      Pattern.compile(
          "(?i)\"?(string|text|varchar|char|cat|int|integer|long|bigint|double|float|real|decimal|numeric|bool|boolean|date|timestamp)\"?");
  private static final Map<String, String> SEPARATORS =
      ImmutableMap.of(";", "semicolons", "\t", "tabs", "|", "bars", ",", "commas");

  private CsvMisreads() {}

  public static Optional<Diagnosis> of(Path file, List<Column> columns) {
    List<String> lines = firstLines(file);
    String name = file.getFileName().toString();
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    if (lines.get(0).contains("\0")) {
      return Optional.of(
          new Diagnosis(
              "csv-encoding",
              name + " is not UTF-8 text, which Spark assumes.",
              "Save it as UTF-8, or set the reader option encoding."));
    }
    Optional<String> separator =
        SEPARATORS.keySet().stream().filter(lines.get(0)::contains).findFirst();
    if (columns.size() == 1 && separator.isPresent()) {
      return Optional.of(
          new Diagnosis(
              "csv-separator",
              "Spark read %s as a single column: its cells are separated by %s."
                  .formatted(name, SEPARATORS.get(separator.get())),
              "Set the reader option sep to " + separator.get().replace("\t", "\\t")));
    }
    if (lines.size() > 1 && areTypeNames(Splitter.onPattern("[;,\t|]").splitToList(lines.get(1)))) {
      return Optional.of(
          new Diagnosis(
              "csv-type-row",
              "The line after the header of %s holds type names. Spark reads it as a row, and so takes every column for text."
                  .formatted(name),
              "Delete that line from the file."));
    }
    if (lines.size() > 1
        && columns.size() == 1
        && SEPARATORS.keySet().stream().anyMatch(lines.get(1)::contains)) {
      return Optional.of(
          new Diagnosis(
              "csv-title",
              "Spark read %s as a single column: its first line looks like a title, not a header."
                  .formatted(name),
              "Delete the lines above the header."));
    }
    return Optional.empty();
  }

  public static boolean areTypeNames(List<String> cells) {
    return cells.stream().map(String::strip).allMatch(TYPE_NAME.asMatchPredicate());
  }

  private static List<String> firstLines(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return file.toString().endsWith(".gz")
          ? List.of()
          : new String(in.readNBytes(BYTES_READ), UTF_8)
              .lines()
              .filter(line -> !line.isBlank())
              .limit(2)
              .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
