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

  /** The engines that made the change, in lower case. */
  public Set<String> engines() {
    return made.stream()
        .filter(
            snapshot ->
                made.stream().allMatch(Snapshots::onlyAppends) || !Snapshots.onlyAppends(snapshot))
        .map(Snapshots::engineOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The rows that are no longer there. An updated row is one removed and one added. */
  public Rows removed() {
    return difference.get().missing();
  }

  public Rows added() {
    return difference.get().extra();
  }

  /** The earlier state as the expected side, and the later as the actual. */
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
    Rows later = lake.fixedRows(queryAfter());
    return Comparison.EXACT.compare(
        before == null ? new Rows(later.columns()) : lake.fixedRows(queryBefore()), later);
  }
}
