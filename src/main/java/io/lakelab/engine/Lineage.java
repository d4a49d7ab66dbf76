package io.lakelab.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.lakelab.history.Span;
import io.lakelab.history.TableState;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots that led to a table's current one, with those that createOrReplace has cut off. A
 * column goes by its last name in all of them, and has the type that a later replacement gave it.
 */
final class Lineage {
  private static final int MOST_SNAPSHOTS = 100;
  private static final long MOST_RECORDS = 10_000_000;

  private final Lake lake;
  private final Snapshots table;
  private final List<Snapshot> snapshots;
  private final Map<Integer, String> lastNames = new LinkedHashMap<>();

  Lineage(Lake lake, Snapshots table) {
    this.lake = lake;
    this.table = table;
    Deque<Snapshot> line = new ArrayDeque<>();
    for (Snapshot snapshot = table.current(); snapshot != null; snapshot = before(snapshot)) {
      line.addFirst(snapshot);
      if (line.size() > MOST_SNAPSHOTS
          || Snapshots.count(snapshot, "total-records") > MOST_RECORDS) {
        throw new Absent(
            "The table has more than %d snapshots or %d rows, which is past what is graded automatically"
                .formatted(MOST_SNAPSHOTS, MOST_RECORDS));
      }
    }
    this.snapshots = List.copyOf(line);
    Stream.concat(
            Stream.of(table.metadata().schema()),
            Lists.reverse(snapshots).stream().map(table::schemaOf))
        .flatMap(schema -> schema.columns().stream())
        .forEach(column -> lastNames.putIfAbsent(column.fieldId(), column.name()));
  }

  List<TableState> states() {
    return IntStream.range(0, snapshots.size())
        .mapToObj(
            state -> {
              List<String> names = List.copyOf(fields(state).keySet());
              return new TableState(
                  lake.fixedRows(query(state, names, names)),
                  snapshots.get(state).parentId() == null);
            })
        .toList();
  }

  /** The last name of the column that has, or once had, this name. */
  String lastName(String column) {
    return Lists.reverse(snapshots).stream()
        .map(snapshot -> table.schemaOf(snapshot).caseInsensitiveFindField(column))
        .filter(Objects::nonNull)
        .map(field -> lastNames.getOrDefault(field.fieldId(), column))
        .findFirst()
        .orElse(column);
  }

  /** For each state, the rows that meet a condition. One query finds them all. */
  List<Rows> meeting(String condition) {
    Set<String> distinct = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = lastNames.values().stream().filter(distinct::add).toList();
    Rows all =
        lake.fixedRows(
            IntStream.range(0, snapshots.size())
                .mapToObj(
                    state ->
                        "SELECT *, %d FROM (%s) WHERE %s"
                            .formatted(state, query(state, names, names), condition))
                .collect(joining(" UNION ALL ")));
    List<Rows> states =
        Stream.generate(() -> new Rows(all.columns().subList(0, names.size())))
            .limit(snapshots.size())
            .toList();
    all.forEach(
        row ->
            states
                .get(((Number) requireNonNull(row.get(names.size()))).intValue())
                .add(row.subList(0, names.size())));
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
        span.makers().stream().map(snapshots::get).toList(),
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
            span.setAside().size()));
  }

  /** A state's columns by last name, in its own order. */
  private Map<String, Types.NestedField> fields(int state) {
    Map<String, Types.NestedField> fields = new LinkedHashMap<>();
    for (Types.NestedField column : table.schemaOf(snapshots.get(state)).columns()) {
      // A dropped column gives way to the one that has taken its name.
      fields.merge(
          requireNonNull(lastNames.get(column.fieldId())),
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
        .collect(
            joining(
                ", ",
                "SELECT ",
                " FROM " + lake.snapshotRelation(table.name(), snapshots.get(state))));
  }

  /** The final rows bear out no type that a replacement has since taken away. */
  private String cell(int state, String name) {
    Optional<Types.NestedField> own = field(state, name);
    if (own.isEmpty()) {
      return "NULL";
    }
    String column = Engine.SPARK.quoted(own.get().name());
    Type type = own.get().type();
    return IntStream.iterate(snapshots.size() - 1, later -> later > state, later -> later - 1)
        .filter(later -> snapshots.get(later).parentId() == null)
        .mapToObj(later -> field(later, name))
        .flatMap(Optional::stream)
        .findFirst()
        .map(Types.NestedField::type)
        .filter(later -> type.isPrimitiveType() && later.isPrimitiveType() && !widens(type, later))
        .map(
            later ->
                "try_cast(%s AS %s)"
                    .formatted(
                        isNumber(type) && isNumber(later)
                            ? column
                            : "CAST(%s AS string)".formatted(column),
                        inSpark(later)))
        .orElse(column);
  }

  private static boolean widens(Type from, Type to) {
    return TypeUtil.isPromotionAllowed(from, to.asPrimitiveType())
        || (isNumber(from) && to.typeId() == Type.TypeID.DOUBLE);
  }

  private static boolean isNumber(Type type) {
    return Number.class.isAssignableFrom(type.typeId().javaClass())
        && !type.toString().matches("date|time.*");
  }

  private static String inSpark(Type type) {
    String name = type.toString();
    return Map.of("timestamptz", "timestamp", "timestamp", "timestamp_ntz", "uuid", "string")
        .getOrDefault(name, name.startsWith("fixed") ? "binary" : name);
  }

  private @Nullable Snapshot before(Snapshot snapshot) {
    Snapshot parent = table.parentOf(snapshot);
    if (snapshot.parentId() != null && parent == null) {
      throw new Absent(
          "Some of the table's snapshots have expired, so its history cannot be checked");
    }
    return parent != null
        ? parent
        : table.metadata().snapshots().stream()
            .filter(other -> other.timestampMillis() < snapshot.timestampMillis())
            .max(Comparator.comparingLong(Snapshot::timestampMillis))
            .orElse(null);
  }
}
