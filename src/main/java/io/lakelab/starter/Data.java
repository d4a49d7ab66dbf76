package io.lakelab.starter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import io.lakelab.engine.Misread;
import io.lakelab.lab.Sheet;
import io.lakelab.lab.TextFile;
import io.lakelab.result.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's file as the new lab's fixture.
 *
 * @param content the file, or for CSV its rows written again with commas and nothing above the
 *     header
 * @param options what Spark's reader needs to be told
 */
record Data(String fileName, String format, ByteSource content, Map<String, String> options) {
  private static final String SAMPLE = "id,item,price\n1,tea,2.5\n2,jam,4.0\n3,tea,3.0\n";

  /** The file's data or, without a file, a few orders. */
  static Data of(@Nullable Path file, String table) {
    if (file == null) {
      return csv(table, SAMPLE, Map.of());
    }
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".parquet")) {
      return csv(table, Sheet.read(file));
    }
    if (!Files.isRegularFile(file)) {
      throw Problem.badInput("%s does not exist.".formatted(TextFile.show(file)));
    }
    return new Data(table + ".parquet", "parquet", MoreFiles.asByteSource(file), Map.of());
  }

  private static Data csv(String table, Sheet sheet) {
    String file = TextFile.show(sheet.file());
    if (sheet.header().contains("")
        || sheet.header().stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count()
            < sheet.header().size()) {
      throw Problem.badInput(
          "%s needs a header in which each column has a name of its own, and has: %s"
              .formatted(file, sheet.header()));
    }
    if (sheet.header().stream().allMatch(name -> name.matches("[\\d.,+-]+"))) {
      throw Problem.badInput(
          "%s seems to have no header: its first row is all numbers.".formatted(file));
    }
    if (!sheet.rows().isEmpty() && Misread.areTypeNames(sheet.rows().get(0).cells())) {
      throw sheet.error(
          sheet.rows().get(0),
          "This line holds type names. Spark would read it as a row, and so take every column for"
              + " text. Delete it.");
    }
    String text =
        Sheet.format(
                Stream.concat(
                        Stream.of(sheet.header()),
                        sheet.rows().stream()
                            .map(row -> row.cells().stream().map(String::strip).toList()))
                    .toList(),
                ',')
            .replace("\r\n", "\n");
    Map<String, String> options = new LinkedHashMap<>();
    if (text.contains("\"\"")) {
      options.put("escape", "\"");
    }
    if (text.lines().count() > sheet.rows().size() + 1L) {
      options.put("multiLine", "true");
    }
    return csv(table, text, options);
  }

  private static Data csv(String table, String text, Map<String, String> options) {
    return new Data(
        table + ".csv",
        "csv",
        ByteSource.wrap(text.getBytes(UTF_8)),
        ImmutableMap.<String, String>builder()
            .put("header", "true")
            .put("inferSchema", "true")
            .putAll(options)
            .buildOrThrow());
  }
}
