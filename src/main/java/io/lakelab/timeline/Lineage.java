package io.lakelab.timeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import io.lakelab.history.Span;
import io.lakelab.history.TableState;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * A table's versions as states with common columns. A column goes by its last name in all of them,
 * and has the type that a later replacement gave it.
 */
final class Lineage {
  private final Lake lake;
  private final Snapshots table;
  private final List<TableVersion> versions;
  private final Map<ColumnId, String> lastNames = new LinkedHashMap<>();

  /** A field's number means something only within one table. */
  private record ColumnId(String table, int field) {
    ColumnId(Snapshots table, Types.NestedField column) {
      this(table.metadata().uuid(), column.fieldId());
    }
  }

  Lineage(Lake lake, Snapshots table) {
    this.lake = lake;
    this.table = table;
    this.versions = Ancestry.of(lake, table);
    noteNames(table, table.metadata().schema());
    Lists.reverse(versions).forEach(version -> noteNames(version.table(), version.schema()));
  }

  private void noteNames(Snapshots source, Schema schema) {
    schema
        .columns()
        .forEach(column -> lastNames.putIfAbsent(new ColumnId(source, column), column.name()));
  }

  private boolean replaces(int state) {
    return versions.get(state).snapshot().parentId() == null;
  }

  List<TableState> states() {
    List<TableState> states = new ArrayList<>();
    for (int i = 0; i < versions.size(); i++) {
      List<String> names = List.copyOf(fields(i).keySet());
      states.add(new TableState(lake.reader().fixedRows(query(i, names, names)), replaces(i)));
    }
    return states;
  }

  /** The last name of the column that has, or once had, this name. */
  String lastName(String column) {
    for (TableVersion version : Lists.reverse(versions)) {
      Types.NestedField field = version.schema().caseInsensitiveFindField(column);
      if (field != null) {
        return lastNames.getOrDefault(new ColumnId(version.table(), field), column);
      }
    }
    return column;
  }

  /** For each state, the rows that meet a condition. One query finds them all. */
  List<Rows> meeting(String condition) {
    Set<String> distinct = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = lastNames.values().stream().filter(distinct::add).toList();
    StringJoiner union = new StringJoiner(" UNION ALL ");
    for (int i = 0; i < versions.size(); i++) {
      union.add("SELECT *, %d FROM (%s) WHERE %s".formatted(i, query(i, names, names), condition));
    }
    Rows all = lake.reader().fixedRows(union.toString());
    List<Rows> states =
        versions.stream().map(any -> new Rows(all.columns().subList(0, names.size()))).toList();
    for (List<@Nullable Object> row : all) {
      int state = ((Number) requireNonNull(row.get(names.size()))).intValue();
      states.get(state).add(row.subList(0, names.size()));
    }
    return states;
  }

  /** A span's change, with the columns named as they were at its end. */
  Change change(Span span) {
    List<String> names = span.difference().actual().names();
    Map<String, Types.NestedField> fields = fields(span.after());
    List<String> then =
        names.stream().map(name -> requireNonNull(fields.get(name)).name()).toList();
    UnaryOperator<Rows> named = rows -> then.equals(names) ? rows : rows.renamed(then);
    Difference difference = span.difference();
    return new Change(
        lake,
        table,
        span.makers().stream().map(versions::get).toList(),
        span.before() < 0,
        () ->
            span.before() < 0
                ? query(span.after(), names, then) + " LIMIT 0"
                : query(span.before(), names, then),
        new Change.Effect(
            () -> named.apply(difference.expected()),
            () -> named.apply(difference.actual()),
            () ->
                new Difference(
                    difference.comparison(),
                    named.apply(difference.expected()),
                    named.apply(difference.actual()),
                    named.apply(difference.missing()),
                    named.apply(difference.extra())),
            () -> named.apply(span.copies()),
            span.setAsideBefore(),
            span.setAside().size()));
  }

  /** A state's columns by last name, in its own order. */
  private Map<String, Types.NestedField> fields(int state) {
    Map<String, Types.NestedField> fields = new LinkedHashMap<>();
    TableVersion version = versions.get(state);
    for (Types.NestedField column : version.schema().columns()) {
      // A dropped column gives way to the one that has taken its name.
      fields.merge(
          requireNonNull(lastNames.get(new ColumnId(version.table(), column))),
          column,
          (first, next) ->
              table.metadata().schema().findField(first.fieldId()) == null ? next : first);
    }
    return fields;
  }

  private Optional<Types.NestedField> field(int state, String name) {
    return fields(state).entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private String query(int state, List<String> names, List<String> labels) {
    return Streams.zip(
            names.stream(),
            labels.stream(),
            (name, label) -> cell(state, name) + " AS " + Engine.SPARK.quoted(label))
        .collect(joining(", ", "SELECT ", " FROM " + versions.get(state).relation(lake)));
  }

  /** The final rows bear out no type that a replacement has since taken away. */
  private String cell(int state, String name) {
    Optional<Types.NestedField> own = field(state, name);
    if (own.isEmpty()) {
      return "NULL";
    }
    String column = Engine.SPARK.quoted(own.get().name());
    Type type = own.get().type();
    Type later =
        IntStream.iterate(versions.size() - 1, i -> i > state, i -> i - 1)
            .filter(this::replaces)
            .boxed()
            .flatMap(i -> field(i, name).stream())
            .findFirst()
            .orElse(own.get())
            .type();
    if (!type.isPrimitiveType() || !later.isPrimitiveType() || widens(type, later)) {
      return column;
    }
    String source = isNumber(type) && isNumber(later) ? column : "CAST(" + column + " AS string)";
    return "try_cast(%s AS %s)".formatted(source, Snapshots.typeInSpark(later));
  }

  private static boolean widens(Type from, Type to) {
    return TypeUtil.isPromotionAllowed(from, to.asPrimitiveType())
        || (isNumber(from) && to.typeId() == Type.TypeID.DOUBLE);
  }

  private static boolean isNumber(Type type) {
    return Number.class.isAssignableFrom(type.typeId().javaClass())
        && !type.toString().matches("date|time.*");
  }
}
