package io.lakelab.init;

import io.lakelab.diagnosis.CsvMisreads;
import io.lakelab.input.CsvFile;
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

  private StrayRows() {}

  static void refuse(CsvFile sheet) {
    List<CsvFile.Row> rows = sheet.rows();
    if (rows.isEmpty()) {
      return;
    }
    CsvFile.Row first = rows.get(0);

    if (CsvMisreads.areTypeNames(first.cells())) {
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
    sheet.refuseTotal();
  }

  private static boolean isAboveTheNumbers(CsvFile.Row first, List<CsvFile.Row> rest) {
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
}
