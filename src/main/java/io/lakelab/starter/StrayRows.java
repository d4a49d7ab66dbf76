package io.lakelab.starter;

import io.lakelab.engine.Misread;
import io.lakelab.lab.Sheet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Refuses the rows of a saved spreadsheet that are not data, and that Spark would take for data.
 */
final class StrayRows {
  private static final Pattern NUMBER = Pattern.compile("\\s*[+-]?\\d[\\d.,]*([eE][+-]?\\d+)?\\s*");
  private static final Pattern NO_VALUE =
      Pattern.compile("(?i)\\s*(|n/?a|nan|null|none|unknown|[-?.])\\s*");
  private static final Pattern TOTAL = Pattern.compile("(?i)\\s*((grand )?totals?|sum):?\\s*");

  private StrayRows() {}

  static void refuse(Sheet sheet) {
    List<Sheet.Row> rows = sheet.rows();
    if (rows.isEmpty()) {
      return;
    }
    Sheet.Row first = rows.get(0);
    Sheet.Row last = rows.get(rows.size() - 1);
    if (Misread.areTypeNames(first.cells())) {
      throw sheet.error(
          first,
          "This line holds type names. Spark would read it as a row, and so take every column for"
              + " text. Delete it.");
    }
    if (isAboveTheNumbers(first, rows.subList(1, rows.size()))) {
      throw sheet.error(
          first,
          "This line has text where the rows below have numbers, as units or a second header would."
              + " Spark would take those columns for text. Delete it.");
    }
    if (isTotal(last) && rows.stream().filter(StrayRows::isTotal).count() == 1) {
      throw sheet.error(
          last,
          "This line looks like a total, and Spark would read it as a row. Delete it, or move it up"
              + " if it is data.");
    }
  }

  private static boolean isAboveTheNumbers(Sheet.Row first, List<Sheet.Row> rest) {
    List<String> above =
        IntStream.range(0, first.cells().size())
            .filter(
                column ->
                    rest.stream()
                            .map(row -> row.cells().get(column))
                            .allMatch(cell -> cell.isBlank() || NUMBER.matcher(cell).matches())
                        && rest.stream().filter(row -> !row.cells().get(column).isBlank()).count()
                            > 1)
            .mapToObj(first.cells()::get)
            .toList();
    return above.stream().noneMatch(NUMBER.asMatchPredicate())
        && !above.stream().allMatch(NO_VALUE.asMatchPredicate());
  }

  private static boolean isTotal(Sheet.Row row) {
    return row.cells().stream()
        .filter(cell -> !cell.isBlank())
        .limit(1)
        .anyMatch(TOTAL.asMatchPredicate());
  }
}
