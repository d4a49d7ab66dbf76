package io.lakelab.init.hidden;

import com.google.common.base.CharMatcher;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** One column of a data file, with the distinct values that it holds. */
final class DataColumn {
  private static final Pattern KEY_NAME =
      Pattern.compile("(?i:(.*[_ ])?(id|key|code|sku|no|nr|number))|.*[a-z](Id|ID|key)");
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+([.,]\\d+)?([eE][+-]?\\d+)?");
  private static final Pattern TIME = Pattern.compile("\\d{1,4}[-/.:]\\d{1,2}[-/.:]\\d{1,4}.*");

  /** A column is of a kind if most of its values are, since some may be dirty on purpose. */
  enum Kind {
    NUMBER,
    TIME,
    TEXT
  }

  final String fileName;
  final DataFile file;
  final int position;
  final Set<String> values = new HashSet<>();
  final Kind kind;

  DataColumn(String fileName, DataFile file, int position) {
    this.fileName = fileName;
    this.file = file;
    this.position = position;
    file.rows().forEach(row -> values.add(valueIn(row)));
    values.remove("");
    this.kind = isMostly(NUMBER) ? Kind.NUMBER : isMostly(TIME) ? Kind.TIME : Kind.TEXT;
  }

  String name() {
    return file.names().get(position);
  }

  /** Without quotes, spaces, capitals and leading zeros, as a solution may well clean it. */
  String valueIn(DataFile.Row row) {
    return position < row.cells().size() ? plain(row.cells().get(position)) : "";
  }

  static String bare(String cell) {
    return CharMatcher.anyOf("\" \t").trimFrom(cell);
  }

  static String plain(String cell) {
    String value = bare(cell).toLowerCase(Locale.ROOT);
    return value.startsWith("0") ? value.replaceFirst("^0+(?=\\d+$)", "") : value;
  }

  boolean isNamedAsKey() {
    return kind != Kind.TIME && KEY_NAME.matcher(name()).matches();
  }

  /** Whether its values recur, as those of a status or a country do. */
  boolean isCategory() {
    return kind == Kind.TEXT && !isNamedAsKey() && 2 * values.size() <= file.rows().size();
  }

  /**
   * Whether its values can change places with no harm to a key, a category or the order of events.
   */
  boolean mayBeDealt() {
    return kind != Kind.TIME && !isNamedAsKey() && !isCategory();
  }

  /** Whether its rows are what other files refer to. */
  boolean identifiesRows() {
    return 2 * values.size() > file.rows().size();
  }

  private boolean isMostly(Pattern pattern) {
    return 2 * values.stream().filter(pattern.asMatchPredicate()).count() > values.size();
  }
}
