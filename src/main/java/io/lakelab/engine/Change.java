package io.lakelab.engine;

import com.google.common.base.Suppliers;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.List;
import java.util.function.Supplier;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * The step from one state of a table to a later one. The rows of both are read when first needed.
 */
public final class Change {
  private final Lake lake;
  private final Snapshots table;
  private final @Nullable Snapshot before;
  private final Snapshot after;
  private final Supplier<Difference> difference = Suppliers.memoize(this::compare);

  /** The change from one snapshot, or from an empty table, to another. */
  public Change(Lake lake, Snapshots table, @Nullable Snapshot before, Snapshot after) {
    this.lake = lake;
    this.table = table;
    this.before = before;
    this.after = after;
  }

  public Snapshot snapshot() {
    return after;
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
    return before == null
        ? queryAfter() + " LIMIT 0"
        : table.query(lake, before, table.schemaOf(after));
  }

  public String queryAfter() {
    return table.query(lake, after, table.schemaOf(after));
  }

  /** Such as {@code cars (snapshot 2 of 4)}. */
  @Override
  public String toString() {
    List<Snapshot> ancestry = table.ancestry();
    return "%s (snapshot %d of %d)"
        .formatted(table.table(), ancestry.indexOf(after) + 1, ancestry.size());
  }

  private Difference compare() {
    Rows later = lake.inspector().run(queryAfter()).rows();
    return Comparison.EXACT.compare(
        before == null ? new Rows(later.columns()) : lake.inspector().run(queryBefore()).rows(),
        later);
  }
}
