package io.lakelab.steps;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import io.cucumber.datatable.DataTable;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Column;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.LiteralRows;
import io.lakelab.table.Rows;
import io.lakelab.table.VisibleText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Where the steps' comparisons are made and their failures worded. */
public final class Expect {
  private Expect() {}

  public static void count(long expected, long actual, String subject, String noun) {
    if (expected != actual) {
      throw LakelabException.unmet(miscount(expected, actual, subject, noun));
    }
  }

  /** Where no row is expected, the failure shows those that were found. */
  static void rowCount(long expected, long actual, String subject, Supplier<Rows> found) {
    if (expected == 0 && actual > 0) {
      Rows rows = found.get();
      throw LakelabException.unmet(
          miscount(0, actual, subject, "row"),
          Comparison.EXACT.compare(new Rows(rows.columns()), rows));
    }
    count(expected, actual, subject, "row");
  }

  private static String miscount(long expected, long actual, String subject, String noun) {
    return "%s: expected %d %s%s, found %d"
        .formatted(subject, expected, noun, expected == 1 ? "" : "s", actual);
  }

  public static void none(Difference difference, String subject) {
    if (!difference.isEmpty()) {
      throw LakelabException.unmet(subject + ": " + difference.summary(), difference);
    }
  }

  /** The written rows and no others, in any order. */
  public static void rows(LiteralRows expected, Rows actual, String subject) {
    none(difference(expected, actual), subject);
  }

  static Difference difference(LiteralRows expected, Rows actual) {
    return Comparison.TOLERANT.compare(expected.typedLike(actual), LiteralRows.writable(actual));
  }

  static void rowsInOrder(LiteralRows expected, Rows actual, String subject) {
    none(
        Comparison.TOLERANT.compareInOrder(
            expected.typedLike(actual), LiteralRows.writable(actual)),
        subject);
  }

  /** The written rows among others, judged on the written columns alone. */
  static void included(LiteralRows expected, Rows actual, String subject) {
    Difference difference = difference(expected, columnsOf(actual, expected.header(), subject));
    if (!difference.missing().isEmpty()) {
      throw LakelabException.unmet(
          "%s lacks %d of the expected rows".formatted(subject, difference.missing().size()),
          difference.withoutExtra());
    }
  }

  /** These names and types, in this order. The table may leave its header out. */
  static void columns(DataTable table, List<Column> actual, String subject) {
    Difference difference = Comparison.EXACT.compareInOrder(asRows(schema(table)), asRows(actual));
    if (!difference.isEmpty()) {
      String found =
          actual.stream().map(column -> column.name() + " " + column.type()).collect(joining(", "));
      throw LakelabException.unmet(
          "%s has other columns than expected: %s"
              .formatted(subject, Ascii.truncate(found, 300, "...")),
          difference);
    }
  }

  static List<Column> schema(DataTable table) {
    if (table.width() != 2) {
      throw LakelabException.badInput(
          "A table of columns has two cells in each row: the name and the type.");
    }
    List<List<String>> written = cells(table);
    return written.stream()
        .skip(written.get(0).get(1).equalsIgnoreCase("type") ? 1 : 0)
        .map(pair -> new Column(pair.get(0), pair.get(1)))
        .toList();
  }

  static Rows columnsOf(Rows rows, List<String> names, String subject) {
    return Comparison.align(rows, names)
        .orElseThrow(
            () ->
                LakelabException.unmet(
                    VisibleText.visible(
                        "%s: expected the columns %s among %s"
                            .formatted(subject, names, rows.names()))));
  }

  /** A table from a feature, with its placeholders filled in for an engine. */
  static LiteralRows written(DataTable table, Lake lake, Engine engine) {
    return LiteralRows.of(
        cells(table).stream()
            .map(row -> row.stream().map(cell -> lake.expand(engine, cell)).toList())
            .toList());
  }

  /** A table of names and values, without a header. */
  static Map<String, String> pairs(DataTable table, Lake lake) {
    if (table.width() != 2) {
      throw LakelabException.badInput(
          "A table of options or properties has two cells in each row: the name and the value.");
    }
    Map<String, String> pairs = new LinkedHashMap<>();
    cells(table).forEach(row -> pairs.put(row.get(0), lake.expand(Engine.SPARK, row.get(1))));
    return pairs;
  }

  /** Cucumber turns an empty cell into null; here it is empty text. */
  private static List<List<String>> cells(DataTable table) {
    return table.cells().stream()
        .map(row -> row.stream().map(Strings::nullToEmpty).toList())
        .toList();
  }

  private static Rows asRows(List<Column> columns) {
    Rows rows = new Rows(List.of(new Column("column", "string"), new Column("type", "string")));
    for (Column column : columns) {
      String type =
          column
              .type()
              .toLowerCase(Locale.ROOT)
              .replace(" ", "")
              .replaceAll("\\binteger\\b(?!:)", "int")
              .replaceAll("\\blong\\b(?!:)", "bigint");
      rows.add(List.of(column.name().toLowerCase(Locale.ROOT), type));
    }

    return rows;
  }
}
