package io.lakelab.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import io.lakelab.engine.spark.SparkClient;
import io.lakelab.input.CsvFile;
import io.lakelab.input.TextFile;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Column;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's file as the new lab's fixture.
 *
 * @param content the file, or for CSV its rows written again with commas and nothing above the
 *     header
 * @param options what Spark's reader needs to be told
 * @param zeroPadded the positions of the columns that hold a number such as 06200
 */
record ImportedFixture(
    String fileName,
    String format,
    ByteSource content,
    Map<String, String> options,
    Set<Integer> zeroPadded) {
  private static final Pattern ZERO_PADDED = Pattern.compile("\\s*0\\d+\\s*");
  private static final String SAMPLE = "id,item,price\n1,tea,2.5\n2,jam,4.0\n3,tea,3.0\n";

  /** The file's data or, without a file, a few orders. */
  static ImportedFixture of(@Nullable Path file, String table) {
    if (file == null) {
      return csv(table, SAMPLE, Map.of(), Set.of());
    }
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".parquet")) {
      return csv(table, CsvFile.read(file));
    }
    if (!Files.isRegularFile(file)) {
      throw LakelabException.badInput("%s does not exist.".formatted(TextFile.show(file)));
    }
    return new ImportedFixture(
        table + ".parquet", "parquet", MoreFiles.asByteSource(file), Map.of(), Set.of());
  }

  /**
   * The data with its columns declared, if the types that Spark inferred would drop leading zeros.
   */
  ImportedFixture keepingZeros(List<Column> inferred) {
    if (zeroPadded.stream()
        .noneMatch(position -> inferred.get(position).family().equals("number"))) {
      return this;
    }
    Map<String, String> declared = new LinkedHashMap<>(options);
    declared.remove("inferSchema");
    List<Column> columns = new ArrayList<>(inferred);
    zeroPadded.forEach(i -> columns.set(i, new Column(inferred.get(i).name(), "string")));
    declared.put("schema", SparkClient.schemaOf(columns));

    return new ImportedFixture(fileName, format, content, declared, zeroPadded);
  }

  /** The same data with every column read as text. */
  ImportedFixture untyped() {
    return new ImportedFixture(
        fileName,
        format,
        content,
        Maps.filterKeys(options, key -> !key.matches("inferSchema|schema")),
        zeroPadded);
  }

  /** The PySpark call that reads the data from the learner's bucket. */
  String pythonRead() {
    StringBuilder call =
        new StringBuilder("spark.read.%s(f\"s3a://{BUCKET}/%s\"".formatted(format, fileName));
    options.forEach(
        (key, value) ->
            call.append(
                ", %s=%s".formatted(key, value.equals("true") ? "True" : new TextNode(value))));
    return call + ")";
  }

  private static ImportedFixture csv(String table, CsvFile sheet) {
    String file = TextFile.show(sheet.file());
    if (sheet.header().contains("")
        || sheet.header().stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count()
            < sheet.header().size()) {
      throw LakelabException.badInput(
          "%s needs a header in which each column has a name of its own, and has: %s"
              .formatted(file, sheet.header()));
    }
    if (sheet.header().stream().allMatch(name -> name.matches("[\\d.,+-]+"))) {
      throw LakelabException.badInput(
          "%s seems to have no header: its first row is all numbers.".formatted(file));
    }
    StrayRows.refuse(sheet);
    String text =
        CsvFile.format(
                Stream.concat(Stream.of(sheet.header()), LocaleFormats.cleanRows(sheet).stream())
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
    Set<Integer> zeroPadded = new HashSet<>();
    for (CsvFile.Row row : sheet.rows()) {
      IntStream.range(0, row.cells().size())
          .filter(i -> ZERO_PADDED.matcher(row.cells().get(i)).matches())
          .forEach(zeroPadded::add);
    }
    return csv(table, text, options, zeroPadded);
  }

  private static ImportedFixture csv(
      String table, String text, Map<String, String> options, Set<Integer> zeroPadded) {
    return new ImportedFixture(
        table + ".csv",
        "csv",
        ByteSource.wrap(text.getBytes(UTF_8)),
        ImmutableMap.<String, String>builder()
            .put("header", "true")
            .put("inferSchema", "true")
            .putAll(options)
            .buildOrThrow(),
        zeroPadded);
  }
}
