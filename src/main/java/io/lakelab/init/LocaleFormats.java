package io.lakelab.init;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import com.google.common.collect.Streams;
import io.lakelab.input.CsvFile;
import io.lakelab.result.LakelabException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a column of numbers or dates as Spark reads them, however a spreadsheet spelled them. */
final class LocaleFormats {
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("[+-]?\\d+(\\.\\d*)?([eE][+-]?\\d+)?");
  private static final Pattern POINT_NUMBER =
      Pattern.compile("[+-]?([1-9]\\d{0,2}([,'’\\h]\\d{3})+|\\d+)(\\.\\d*)?([eE][+-]?\\d+)?");
  private static final Pattern COMMA_NUMBER =
      Pattern.compile("[+-]?([1-9]\\d{0,2}([.'’\\h]\\d{3})+|\\d+)(,\\d*)?([eE][+-]?\\d+)?");
  private static final Pattern DATE =
      Pattern.compile("(\\d{1,4})([./-])(\\d{1,2})\\2(\\d{1,4})(?:[ T,]+(\\d{1,2}:\\d\\d.*))?");
  private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("[h:mm[:ss][ ]a][H:mm[:ss[.SSS]]]")
          .toFormatter(Locale.US);

  private static final DateTimeFormatter WITH_MONTH_NAME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("[d MMMM uuuu][d MMM uuuu][d-MMM-uuuu][MMMM d, uuuu][MMM d, uuuu]")
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);

  /** Where a date has its year, month and day, as groups of {@link #DATE}. */
  private enum Order {
    YEAR_FIRST(1, 3, 4),
    DAY_FIRST(4, 3, 1),
    MONTH_FIRST(4, 1, 3);

    private final int year;
    private final int month;
    private final int day;

    Order(int year, int month, int day) {
      this.year = year;
      this.month = month;
      this.day = day;
    }

    Optional<String> read(String cell) {
      Matcher date = DATE.matcher(cell);
      // No country writes the month first with dots.
      if (!date.matches()
          || date.group(year).length() != 4
          || (this == MONTH_FIRST && date.group(2).equals("."))) {
        return Optional.empty();
      }
      try {
        IntUnaryOperator part = group -> Integer.parseInt(date.group(group));
        LocalDate read =
            LocalDate.of(part.applyAsInt(year), part.applyAsInt(month), part.applyAsInt(day));
        String time =
            date.group(5) == null
                ? ""
                : ISO_LOCAL_TIME.format(LocalTime.parse(date.group(5), TIME));
        return Optional.of((read + " " + time).strip());

      } catch (DateTimeException noSuchDay) {
        return Optional.empty();
      }
    }
  }

  private LocaleFormats() {}

  /** The sheet's rows, with each column respelled that can be read in just one way. */
  static List<List<String>> cleanRows(CsvFile sheet) {
    List<UnaryOperator<String>> spellings =
        IntStream.range(0, sheet.header().size())
            .mapToObj(column -> spelling(sheet, column))
            .toList();
    BiFunction<String, UnaryOperator<String>, String> respelled =
        (cell, spelling) -> cell.isBlank() ? "" : spelling.apply(cell.strip());
    return sheet.rows().stream()
        .map(row -> Streams.zip(row.cells().stream(), spellings.stream(), respelled).toList())
        .toList();
  }

  private static UnaryOperator<String> spelling(CsvFile sheet, int column) {
    List<String> cells =
        sheet.rows().stream()
            .map(row -> row.cells().get(column).strip())
            .filter(cell -> !cell.isEmpty())
            .toList();
    // Digits with only spaces between them are as likely a telephone number as an amount. Files
    // with semicolons come from where a point may set off thousands.
    if (cells.stream().allMatch(cell -> cell.matches("[\\d ]+"))
        || (sheet.separator() != ';' && cells.stream().allMatch(PLAIN_NUMBER.asMatchPredicate()))
        || cells.stream().allMatch(ISO_DATE.asMatchPredicate())) {
      return UnaryOperator.identity();
    }
    List<UnaryOperator<String>> readings = new ArrayList<>();
    if (cells.stream().allMatch(POINT_NUMBER.asMatchPredicate())) {
      readings.add(cell -> cell.replaceAll("[,'’\\h]", ""));
    }
    if (cells.stream().allMatch(COMMA_NUMBER.asMatchPredicate())) {
      readings.add(cell -> cell.replaceAll("[.'’\\h]", "").replace(',', '.'));
    }
    Stream.of(Order.values())
        .filter(order -> cells.stream().allMatch(cell -> order.read(cell).isPresent()))
        .forEach(order -> readings.add(cell -> order.read(cell).orElseThrow()));
    if (cells.stream().allMatch(cell -> withMonthName(cell).isPresent())) {
      readings.add(cell -> withMonthName(cell).orElseThrow());
    }
    if (readings.isEmpty()
        && cells.stream()
            .allMatch(
                cell ->
                    cell.matches("\\d{1,2}/\\d{1,2}/\\d{2,4}.*|\\d\\d([.-])\\d\\d\\1\\d{2,4}"))) {
      throw refusal(
          sheet,
          column,
          cells.get(0),
          "looks like a date, but the column has no one order of day, month and four-digit year");
    }
    for (String cell : readings.size() > 1 ? cells : List.<String>of()) {
      List<String> meanings =
          readings.stream().map(reading -> reading.apply(cell)).distinct().toList();
      if (meanings.size() > 1) {
        throw refusal(sheet, column, cell, "could be " + String.join(" or ", meanings));
      }
    }
    return readings.stream().findFirst().orElse(UnaryOperator.identity());
  }

  private static Optional<String> withMonthName(String cell) {
    try {
      return Optional.of(LocalDate.parse(cell, WITH_MONTH_NAME).toString());
    } catch (DateTimeException noDate) {
      return Optional.empty();
    }
  }

  private static LakelabException refusal(CsvFile sheet, int column, String cell, String why) {
    return sheet.error(
        sheet.rows().stream()
            .filter(row -> row.cells().get(column).strip().equals(cell))
            .findFirst()
            .orElseThrow(),
        "In the column \"%s\", %s %s. Save dates as 2026-03-08, and numbers as 1234.5."
            .formatted(sheet.header().get(column), cell, why));
  }
}
