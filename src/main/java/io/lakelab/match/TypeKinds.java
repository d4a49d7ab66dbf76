package io.lakelab.match;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.lakelab.table.Column;
import io.lakelab.table.LiteralRows;
import io.lakelab.table.Rows;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Types by kind, and values apart from their types, so that a wrong type is charged once. */
public final class TypeKinds {
  private TypeKinds() {}

  /** Whole number, decimal, floating point, text or time. Any other type is a kind of its own. */
  public static String of(Column column) {
    return switch (column.baseType()) {
      case "tinyint", "smallint", "int", "bigint" -> "a whole number";
      case "decimal" -> "a decimal";
      case "float", "double" -> "floating point";
      case "string", "varchar", "char" -> "text";
      case "date", "timestamp", "timestamp_ntz" -> "a date or time";
      default -> "of type " + column.baseType();
    };
  }

  /**
   * Some rows, with each cell as it would be in the other side's column, where it can be read so.
   */
  static Rows like(Rows rows, Rows other) {
    if (Lists.transform(rows.columns(), Column::type)
        .equals(Lists.transform(other.columns(), Column::type))) {
      return rows;
    }
    List<Column> columns =
        Streams.zip(
                rows.columns().stream(),
                other.columns().stream(),
                (own, theirs) -> isText(own) ? new Column(own.name(), theirs.type()) : own)
            .toList();
    return rows.map(
        columns,
        row ->
            IntStream.range(0, row.size())
                .mapToObj(i -> value(row.get(i), rows.columns().get(i), other.columns().get(i)))
                .toList());
  }

  private static @Nullable Object value(@Nullable Object cell, Column own, Column other) {
    if (own.type().equals(other.type())) {
      return cell;
    }
    Object value =
        cell instanceof String text && !isText(other) ? parsed(text.strip(), other) : cell;
    if (value instanceof Float number) {
      return Double.valueOf(number.toString());
    } else if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    return value instanceof Instant time ? LocalDateTime.ofInstant(time, ZoneOffset.UTC) : value;
  }

  private static @Nullable Object parsed(String text, Column column) {
    Object value = text.equals("NULL") ? text : LiteralRows.value(text, column);
    return value instanceof String && column.baseType().startsWith("timestamp")
        ? LiteralRows.value(text, new Column("", "date"))
        : value;
  }

  private static boolean isText(Column column) {
    return of(column).equals("text");
  }
}
