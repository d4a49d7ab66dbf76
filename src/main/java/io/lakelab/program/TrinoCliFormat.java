package io.lakelab.program;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import io.lakelab.engine.Answer;
import io.lakelab.engine.SqlText;
import io.lakelab.table.Rows;
import io.lakelab.table.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Prints Trino's answers as its CLI does. */
final class TrinoCliFormat {
  private static final Set<String> COUNTED = Set.of("INSERT", "UPDATE", "DELETE", "MERGE");

  private TrinoCliFormat() {}

  static String asTrino(String sql, Answer answer, int mostRows) {
    List<String> words =
        Splitter.on(CharMatcher.whitespace())
            .omitEmptyStrings()
            .splitToList(SqlText.code(sql).toUpperCase(Locale.ROOT));
    if (answer.affected().isPresent()) {
      long count = answer.affected().getAsLong();
      String verb =
          COUNTED.contains(words.get(0))
              ? words.get(0)
              : String.join(" ", Iterables.limit(words, 2));
      return COUNTED.contains(verb) || count > 0
          ? "%s: %s\n".formatted(verb, rows(count))
          : verb + "\n";
    }
    Rows rows = answer.rows();
    List<List<String>> lines = new ArrayList<>(List.of(rows.names()));
    rows.first(mostRows)
        .forEach(
            row ->
                lines.add(
                    row.stream()
                        .map(
                            cell ->
                                cell instanceof String text
                                    ? text.replace("\n", "\\n")
                                    : Values.print(cell))
                        .toList()));
    List<Integer> widths =
        IntStream.range(0, rows.columns().size())
            .mapToObj(
                column ->
                    lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(0))
            .toList();
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      List<String> line = lines.get(i);
      text.append(
              IntStream.range(0, widths.size())
                  .mapToObj(
                      column ->
                          rows.columns().get(column).family().equals("number")
                              ? Strings.padStart(line.get(column), widths.get(column), ' ')
                              : Strings.padEnd(line.get(column), widths.get(column), ' '))
                  .collect(joining(" | ", " ", ""))
                  .stripTrailing())
          .append('\n');
      if (i == 0) {
        text.append(widths.stream().map(width -> "-".repeat(width + 2)).collect(joining("+")))
            .append('\n');
      }
    }
    return text
        + (rows.size() > mostRows
            ? "only showing top %d rows\n".formatted(mostRows)
            : "(%s)\n".formatted(rows(rows.size())));
  }

  private static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }
}
