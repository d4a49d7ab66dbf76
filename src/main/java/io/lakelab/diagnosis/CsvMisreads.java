package io.lakelab.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import io.lakelab.input.CsvFile;
import io.lakelab.result.Diagnosis;
import io.lakelab.table.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;

/** Notices the usual ways in which Spark misreads a CSV file, to explain a later failure. */
public final class CsvMisreads {
  private static final int BYTES_READ = 1 << 16;
  private static final Pattern TYPE_NAME =
      Pattern.compile(
          "(?i)\"?(string|text|varchar|char|cat|int|integer|long|bigint|double|float|real|decimal|numeric|bool|boolean|date|timestamp)\"?");
  private static final Map<Character, String> SEPARATORS =
      Map.of(';', "semicolons", '\t', "tabs", '|', "bars", ',', "commas");

  private CsvMisreads() {}

  public static Optional<Diagnosis> of(Path file, List<Column> columns) {
    String text = Uncheck.get(() -> beginning(file));
    List<String> lines = text.lines().filter(line -> !line.isBlank()).limit(2).toList();
    String name = file.getFileName().toString();
    char separator = CsvFile.separatorOf(text);
    if (lines.isEmpty()) {
      return Optional.empty();
    } else if (lines.get(0).contains("\0")) {
      return found(
          "csv-encoding",
          name + " is not UTF-8 text, which Spark assumes.",
          "Save it as UTF-8, or set the reader option encoding.");
    } else if (columns.size() == 1 && lines.get(0).indexOf(separator) >= 0) {
      return found(
          "csv-separator",
          "Spark read %s as a single column: its cells are separated by %s."
              .formatted(name, SEPARATORS.get(separator)),
          "Set the reader option sep to " + (separator == '\t' ? "\\t" : separator));
    } else if (lines.size() > 1 && areTypeNames(Splitter.on(separator).splitToList(lines.get(1)))) {
      return found(
          "csv-type-row",
          "The line after the header of %s holds type names. Spark reads it as a row, and so takes every column for text."
              .formatted(name),
          "Delete that line from the file.");
    } else if (lines.size() > 1 && columns.size() == 1 && lines.get(1).indexOf(separator) >= 0) {
      return found(
          "csv-title",
          "Spark read %s as a single column: its first line looks like a title, not a header."
              .formatted(name),
          "Delete the lines above the header.");
    }
    return Optional.empty();
  }

  public static boolean areTypeNames(List<String> cells) {
    return cells.stream().map(String::strip).allMatch(TYPE_NAME.asMatchPredicate());
  }

  private static Optional<Diagnosis> found(String fault, String cause, String fix) {
    return Optional.of(new Diagnosis(fault, cause, fix));
  }

  private static String beginning(Path file) throws IOException {
    return file.toString().endsWith(".gz")
        ? ""
        : MoreFiles.asByteSource(file).slice(0, BYTES_READ).asCharSource(UTF_8).read();
  }
}
