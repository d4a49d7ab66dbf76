package io.lakelab.table;

import com.google.common.collect.Streams;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows as an author writes them, in a feature or a file: a header and cells of text. */
public record LiteralRows(List<String> header, List<List<String>> rows) {
  private static final Set<String> COMPARED_AS_PRINTED = Set.of("array", "map", "struct", "binary");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern("[ ]['T']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[[ ]VV]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  /** A table whose first row is its header. */
  public static LiteralRows of(List<List<String>> cells) {
    return new LiteralRows(cells.get(0), cells.subList(1, cells.size()));
  }

  /** Reads each cell as the type that the actual column of its name has. */
  public Rows typedLike(Rows actual) {
    List<Column> columns = new ArrayList<>();
    for (String name : header) {
      int position = actual.indexOf(name);
      columns.add(
          new Column(name, position < 0 ? "string" : actual.columns().get(position).type()));
    }

    Rows typed = new Rows(columns);
    for (List<String> row : rows) {
      typed.add(
          IntStream.range(0, row.size()).mapToObj(i -> value(row.get(i), columns.get(i))).toList());
    }
    return typed;
  }

  /** The rows with nested and binary cells as the text that an author would write for them. */
  public static Rows writable(Rows actual) {
    List<Column> columns = actual.columns();
    return columns.stream().noneMatch(column -> COMPARED_AS_PRINTED.contains(column.baseType()))
        ? actual
        : actual.map(
            columns,
            row -> Streams.zip(columns.stream(), row.stream(), LiteralRows::writable).toList());
  }

  private static @Nullable Object writable(Column column, @Nullable Object cell) {
    return cell != null && COMPARED_AS_PRINTED.contains(column.baseType())
        ? Values.print(cell)
        : cell;
  }

  /**
   * Reads one cell. Text that is no value of the column's type stays text, and so matches nothing:
   * an expectation is never rounded or cast to fit.
   */
  public static @Nullable Object value(String text, Column column) {
    if (text.equals("NULL")) {
      return null;
    }
    if (text.length() >= 2 && text.startsWith("'") && text.endsWith("'")) {
      return text.substring(1, text.length() - 1);
    }
    try {
      return switch (column.baseType()) {
        case "tinyint", "smallint", "int", "bigint", "decimal" ->
            NUMBER.matcher(text).matches() ? new BigDecimal(text) : text;
        case "double" -> isFloatingPoint(text) ? (Object) Double.valueOf(text) : text;
        case "float" -> isFloatingPoint(text) ? floatOf(text) : text;
        case "boolean" -> text.matches("(?i)true|false") ? (Object) Boolean.valueOf(text) : text;
        case "date" -> LocalDate.parse(text);
        case "timestamp_ntz" ->
            TIMESTAMP.parseBest(text, ZonedDateTime::from, LocalDateTime::from)
                    instanceof LocalDateTime local
                ? local
                : text;
        case "timestamp" -> TIMESTAMP.withZone(ZoneOffset.UTC).parse(text, Instant::from);
        default -> text;
      };
    } catch (DateTimeParseException e) {
      return text;
    }
  }

  private static boolean isFloatingPoint(String text) {
    return NUMBER.matcher(text).matches() || text.matches("NaN|-?Infinity");
  }

  /** The float that prints as this text. Text with more digits than a float holds names none. */
  private static Object floatOf(String text) {
    Float nearest = Float.valueOf(text);
    Double exact = Double.valueOf(text);
    return Double.valueOf(nearest.toString()).equals(exact) ? (Object) nearest : (Object) exact;
  }
}
