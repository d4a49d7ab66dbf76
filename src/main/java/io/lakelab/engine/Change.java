package io.lakelab.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * The step from one state of a table to a later one. The rows of both are read when first needed.
 */
public final class Change {
  /** From here on it is quicker to have Spark find the differing rows than to fetch them all. */
  private static final long LARGE_RECORDS = 100_000;

  private final Lake lake;
  private final Snapshots table;
  private final @Nullable Snapshot before;
  private final List<Snapshot> made;
  private final Schema columns;
  private final Supplier<Difference> difference = Suppliers.memoize(this::compare);

  /** The change that some snapshots made to an earlier one, or to an empty table. */
  public Change(Lake lake, Snapshots table, @Nullable Snapshot before, List<Snapshot> made) {
    this(lake, table, before, made, table.schemaOf(made.get(made.size() - 1)));
  }

  private Change(
      Lake lake, Snapshots table, @Nullable Snapshot before, List<Snapshot> made, Schema columns) {
    this.lake = lake;
    this.table = table;
    this.before = before;
    this.made = List.copyOf(made);
    this.columns = columns;
  }

  /** The same change, without regard to columns that were added on the way. */
  Change onEarlierColumns() {
    Schema earlier = table.schemaOf(requireNonNull(before));
    return new Change(
        lake,
        table,
        before,
        made,
        new Schema(
            columns.columns().stream()
                .filter(column -> earlier.findField(column.fieldId()) != null)
                .toList()));
  }

  /** Whether there was nothing before it. */
  public boolean isLoad() {
    return before == null;
  }

  /** The engines that made the change, in lower case. */
  public Set<String> engines() {
    return made.stream()
        .filter(
            snapshot ->
                made.stream().allMatch(Snapshots::onlyAppends) || !Snapshots.onlyAppends(snapshot))
        .map(Snapshots::engineOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * Whether Trino says that it matched every row, which the rows hide if one already had the new
   * value.
   */
  public boolean matchedEveryRow() {
    return made.stream()
        .anyMatch(
            snapshot -> {
              Snapshot parent = table.parentOf(snapshot);
              return parent != null
                  && Snapshots.engineOf(snapshot).equals("trino")
                  && Snapshots.count(snapshot, "added-position-deletes")
                          + Snapshots.count(snapshot, "deleted-records")
                      >= Snapshots.records(parent);
            });
  }

  /** The rows that are no longer there. An updated row is one removed and one added. */
  public Rows removed() {
    return difference.get().missing();
  }

  public Rows added() {
    return difference.get().extra();
  }

  /** All the rows that there were before the change. */
  public Rows rowsBefore() {
    return lake.fixedRows(queryBefore());
  }

  public Rows rowsAfter() {
    return lake.fixedRows(queryAfter());
  }

  /** The removed rows as the expected side, and the added as the actual. */
  public Difference difference() {
    return difference.get();
  }

  /** A query for the rows before the change, under the columns after it. */
  public String queryBefore() {
    return before == null ? queryAfter() + " LIMIT 0" : table.query(lake, before, columns);
  }

  public String queryAfter() {
    return table.query(lake, made.get(made.size() - 1), columns);
  }

  /** Such as {@code cars (snapshot 2 of 4)}, numbered as the report's picture is. */
  @Override
  public String toString() {
    List<Snapshot> all = table.inOrder();
    String numbers =
        Stream.of(made.get(0), made.get(made.size() - 1))
            .map(snapshot -> String.valueOf(all.indexOf(snapshot) + 1))
            .distinct()
            .collect(joining(" to "));
    return "%s (snapshot %s of %d)".formatted(table.table(), numbers, all.size());
  }

  private Difference compare() {
    boolean groupable =
        columns.columns().stream().noneMatch(column -> column.type().toString().contains("map<"));
    if (before != null && groupable && Snapshots.records(before) > LARGE_RECORDS) {
      return compareInSpark();
    }
    return Comparison.EXACT.compare(
        before == null ? new Rows(rowsAfter().columns()) : rowsBefore(), rowsAfter());
  }

  /** Counts each row once against and once for the change, and fetches those that do not cancel. */
  private Difference compareInSpark() {
    String names =
        columns.columns().stream()
            .map(column -> Engine.SPARK.quoted(column.name()))
            .collect(joining(", "));
    Rows net =
        lake.fixedRows(
            "SELECT %1$s, sum(_side) FROM (SELECT *, -1 AS _side FROM (%2$s) UNION ALL SELECT *, 1 FROM (%3$s)) GROUP BY %1$s HAVING sum(_side) <> 0"
                .formatted(names, queryBefore(), queryAfter()));
    int width = columns.columns().size();
    Rows removed = new Rows(net.columns().subList(0, width));
    Rows added = new Rows(removed.columns());
    for (List<@Nullable Object> row : net) {
      long times = (Long) requireNonNull(row.get(width));
      for (long i = 0; i < Math.abs(times); i++) {
        (times < 0 ? removed : added).add(row.subList(0, width));
      }
    }
    return new Difference(Comparison.EXACT, removed, added, removed, added);
  }
}
