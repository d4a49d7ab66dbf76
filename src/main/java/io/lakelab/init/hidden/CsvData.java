package io.lakelab.init.hidden;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Joiner;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.lakelab.input.CsvFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Row;

/**
 * A CSV file whose cells keep their bytes, quotes and flaws, since cleaning those may be the lab's
 * task.
 */
record CsvData(char separator, String lineEnd, List<String> header, List<Row> rows)
    implements DataFile {
  static CsvData read(Path file) throws IOException {
    String text = Files.readString(file, ISO_8859_1);
    char separator = CsvFile.separatorOf(text);
    Matcher cell =
        Pattern.compile(
                "(\"(?:[^\"]++|\"\")*+\"[^%1$s\r\n]*+|[^%1$s\r\n]*+)([%1$s]|\r\n?|\n|\\z)"
                    .formatted(separator))
            .matcher(text);
    Interner<String> alike = Interners.newStrongInterner();
    List<Row> rows = new ArrayList<>();
    List<String> cells = new ArrayList<>();
    while (cell.find() && (cell.start() < text.length() || !cells.isEmpty())) {
      cells.add(alike.intern(cell.group(1)));
      if (!cell.group(2).equals(String.valueOf(separator))) {
        rows.add(new Row(rows.size() - 1, List.copyOf(cells)));
        cells.clear();
      }
    }
    return new CsvData(
        separator,
        text.contains("\r\n") ? "\r\n" : "\n",
        rows.isEmpty() ? List.of() : rows.get(0).cells(),
        rows.subList(Math.min(1, rows.size()), rows.size()));
  }

  @Override
  public List<String> names() {
    return header.stream().map(name -> name.replaceAll("[^\\w ]", "").strip()).toList();
  }

  @Override
  public void write(List<Row> chosen, Path target) throws IOException {
    Joiner line = Joiner.on(separator);
    try (Writer out = Files.newBufferedWriter(target, ISO_8859_1)) {
      line.appendTo(out, header).append(lineEnd);
      for (Row row : chosen) {
        line.appendTo(out, row.cells()).append(lineEnd);
      }
    }
  }
}
