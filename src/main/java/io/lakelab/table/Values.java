package io.lakelab.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import io.lakelab.protocol.ValueCodec;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When two cells are the same, and how a cell prints. */
public final class Values {
  static final double RELATIVE_TOLERANCE = 1e-9;
  private static final double LONG_RANGE = 0x1p63;
  private static final DateTimeFormatter DATE_TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT);

  private static final Map<Class<?>, String> TYPES =
      ImmutableMap.<Class<?>, String>builder()
          .put(Double.class, "double")
          .put(BigDecimal.class, "decimal")
          .put(Long.class, "bigint")
          .put(Boolean.class, "boolean")
          .put(LocalDate.class, "date")
          .put(LocalDateTime.class, "timestamp_ntz")
          .put(Instant.class, "timestamp")
          .put(List.class, "array")
          .put(Map.class, "map")
          .put(ByteBuffer.class, "binary")
          .buildOrThrow();

  private Values() {}

  /** A form that is equal for two cells exactly when they hold the same value. */
  public static @Nullable Object canonical(@Nullable Object value) {
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return number == Math.rint(number) && number >= -LONG_RANGE && number < LONG_RANGE
          ? (Object) (long) number
          : (Object) number;
    } else if (value instanceof BigDecimal decimal) {
      BigDecimal plain = decimal.stripTrailingZeros();
      if (plain.scale() <= 0 && plain.toBigInteger().bitLength() < Long.SIZE) {
        return plain.longValue();
      }
      double nearest = plain.doubleValue();
      return Double.isFinite(nearest) && new BigDecimal(nearest).compareTo(plain) == 0
          ? (Object) nearest
          : plain;
    } else if (value instanceof List<?> list) {
      List<@Nullable Object> elements = new ArrayList<>(list.size());
      list.forEach(element -> elements.add(canonical(element)));
      return elements;
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
      map.forEach((key, element) -> entries.put(canonical(key), canonical(element)));
      return entries;
    }
    return value;
  }

  static boolean same(@Nullable Object left, @Nullable Object right) {
    return Objects.equals(canonical(left), canonical(right));
  }

  /**
   * Whether a cell meets a written or computed expectation. Only floating point gets a tolerance:
   * two long identifiers that differ by one are different.
   */
  public static boolean meets(@Nullable Object expected, @Nullable Object actual) {
    if (same(expected, actual)) {
      return true;
    }
    return (isFloating(expected) || isFloating(actual))
        && expected instanceof Number left
        && actual instanceof Number right
        && close(left.doubleValue(), right.doubleValue());
  }

  static boolean close(double left, double right) {
    return Double.isFinite(left)
        && Double.isFinite(right)
        && Math.abs(left - right) <= RELATIVE_TOLERANCE * Math.max(Math.abs(left), Math.abs(right));
  }

  /** Prints a cell. Text that could pass for NULL, or whose ends would not show, is quoted. */
  public static String print(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof String text) {
      return text.isEmpty() || text.equals("NULL") || !text.equals(text.strip())
          ? "'" + text + "'"
          : text;
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof LocalDateTime time) {
      return DATE_TIME.format(time);
    } else if (value instanceof Instant instant) {
      return DATE_TIME.format(instant.atOffset(ZoneOffset.UTC)) + " UTC";
    } else if (value instanceof ByteBuffer binary) {
      return HexFormat.of().formatHex(ValueCodec.bytes(binary));
    } else if (value instanceof List<?> list) {
      return list.stream().map(Values::print).collect(joining(", ", "[", "]"));
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> print(entry.getKey()) + " -> " + print(entry.getValue()))
          .sorted()
          .collect(joining(", ", "{", "}"));
    }
    return value.toString();
  }

  /** The type of a column with these cells. Among whole numbers, one with a fraction decides. */
  static String typeOf(Stream<@Nullable Object> cells) {
    Set<Class<?>> classes =
        cells
            .filter(Objects::nonNull)
            .map(cell -> requireNonNull(cell).getClass())
            .collect(Collectors.toSet());
    return TYPES.entrySet().stream()
        .filter(type -> classes.stream().anyMatch(type.getKey()::isAssignableFrom))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("string");
  }

  private static boolean isFloating(@Nullable Object value) {
    return value instanceof Double || value instanceof Float;
  }
}
