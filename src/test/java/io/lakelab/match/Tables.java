package io.lakelab.match;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.lakelab.table.Column;
import io.lakelab.table.LiteralRows;
import io.lakelab.table.Rows;
import java.util.List;

/** Rows for tests, written as {@code id int, item string; 1, tea; 2, jam}. */
final class Tables {
  private Tables() {}

  static Rows of(String text) {
    List<List<String>> lines =
        Splitter.on(';')
            .splitToStream(text)
            .map(Splitter.on(", ").trimResults()::splitToList)
            .toList();
    List<Column> columns =
        lines.get(0).stream()
            .map(column -> column.split(" ", 2))
            .map(column -> new Column(column[0], column[1]))
            .toList();
    Rows rows = new Rows(columns);
    lines.stream()
        .skip(1)
        .forEach(
            cells ->
                rows.add(
                    Streams.zip(cells.stream(), columns.stream(), LiteralRows::value).toList()));
    return rows;
  }
}
