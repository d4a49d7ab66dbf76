package io.lakelab.engine.trino;

import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.collect.Lists;
import io.lakelab.table.Column;
import io.lakelab.table.LiteralRows;
import io.lakelab.table.Rows;
import io.trino.jdbc.Row;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Trino type: its name as Spark would spell it, and its JDBC values in the kit's own forms. */
record TrinoType(String base, String spelling, List<TrinoType> parts) {
  private static final Pattern NESTED =
      Pattern.compile("(array|map|row)\\((.*)\\)", Pattern.DOTALL);
  private static final Pattern FIELD =
      Pattern.compile("(\"(?:[^\"]|\"\")*\"|\\w+) (?!with time zone)(.+)", Pattern.DOTALL);
  private static final Map<String, String> IN_SPARK =
      Map.of(
          "integer",
          "int",
          "real",
          "float",
          "varchar",
          "string",
          "char",
          "string",
          "uuid",
          "string",
          "varbinary",
          "binary",
          "timestamp",
          "timestamp_ntz",
          "timestamp with time zone",
          "timestamp");

  static Rows rows(ResultSet result) throws SQLException {
    ResultSetMetaData description = result.getMetaData();
    List<TrinoType> types = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (int i = 1; i <= description.getColumnCount(); i++) {
      TrinoType type = parse(description.getColumnTypeName(i));
      types.add(type);
      columns.add(new Column(description.getColumnLabel(i), type.spelling()));
    }
    Rows rows = new Rows(columns);
    while (result.next()) {
      List<@Nullable Object> row = new ArrayList<>(types.size());
      for (int i = 0; i < types.size(); i++) {
        row.add(types.get(i).cell(result, i + 1));
      }
      rows.add(row);
    }
    return rows;
  }

  private static TrinoType parse(String name) {
    Matcher nested = NESTED.matcher(name);
    if (!nested.matches()) {
      String plain = name.replaceFirst("\\(\\d+\\)", "");
      String spelling =
          IN_SPARK.getOrDefault(plain, name.startsWith("decimal") ? name.replace(" ", "") : name);
      return new TrinoType(spelling, spelling, List.of());
    }
    boolean row = nested.group(1).equals("row");
    List<TrinoType> parts = new ArrayList<>();
    StringJoiner spelling = new StringJoiner(",", (row ? "struct" : nested.group(1)) + "<", ">");
    for (String argument : arguments(nested.group(2))) {
      Matcher field = FIELD.matcher(argument);
      boolean named = row && !NESTED.matcher(argument).matches() && field.matches();
      TrinoType part = parse(named ? field.group(2) : argument);
      parts.add(part);
      spelling.add((named ? field.group(1).replace("\"", "") + ":" : "") + part.spelling());
    }
    return new TrinoType(nested.group(1), spelling.toString(), parts);
  }

  /** Splits at the commas that are outside brackets and quotes. */
  private static List<String> arguments(String list) {
    List<String> arguments = new ArrayList<>();
    int depth = 0;
    int start = 0;
    boolean quoted = false;
    for (int i = 0; i < list.length(); i++) {
      char c = list.charAt(i);
      quoted ^= c == '"';
      depth += quoted ? 0 : c == '(' ? 1 : c == ')' ? -1 : 0;
      if (c == ',' && depth == 0 && !quoted) {
        arguments.add(list.substring(start, i).strip());
        start = i + 1;
      }
    }
    arguments.add(list.substring(start).strip());
    return arguments;
  }

  /** Times are read as text, since JDBC's own classes pass through this machine's time zone. */
  private @Nullable Object cell(ResultSet result, int column) throws SQLException {
    if (base.startsWith("time") || base.equals("date")) {
      String text = result.getString(column);
      return text == null ? null : LiteralRows.value(text, new Column("", base));
    }
    return plain(result.getObject(column));
  }

  private @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value instanceof Array array) {
      return plain(Arrays.asList((Object[]) array.getArray()));
    } else if (value instanceof Row row) {
      return plain(Lists.transform(row.getFields(), field -> field.getValue()));
    } else if (value instanceof List<?> list) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (Object element : list) {
        elements.add(parts.get(base.equals("row") ? elements.size() : 0).plain(element));
      }
      return elements;
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.put(parts.get(0).plain(entry.getKey()), parts.get(1).plain(entry.getValue()));
      }
      return entries;
    } else if (value instanceof Timestamp timestamp) {
      return base.equals("timestamp") ? timestamp.toInstant() : timestamp.toLocalDateTime();
    } else if (value instanceof Date date) {
      return date.toLocalDate();
    } else if (value instanceof String text && base.startsWith("decimal")) {
      return new BigDecimal(text);
    }
    return value;
  }
}
