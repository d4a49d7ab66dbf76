package io.lakelab.trace;

import io.lakelab.table.Rows;
import java.util.function.Supplier;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A subject as one commit left it.
 *
 * @param ref the tag or branch, or null for main
 * @param place the cell that made the commit, or empty
 */
public record CommittedState(
    int commit,
    TableMetadata metadata,
    @Nullable SnapshotRef ref,
    String place,
    long records,
    Supplier<Rows> reading) {
  /** For a snapshot with delete files, whose summary does not say how many rows are left. */
  static final long UNKNOWN = -1;

  public Rows rows() {
    return reading.get();
  }

  public boolean isOfABranch() {
    return ref != null && ref.isBranch();
  }

  /** Whether its snapshot is the one that main had at the time. */
  public boolean isLevelWithMain() {
    return ref == null
        || (metadata.currentSnapshot() != null
            && ref.snapshotId() == metadata.currentSnapshot().snapshotId());
  }

  public @Nullable Snapshot snapshot() {
    return ref == null ? metadata.currentSnapshot() : metadata.snapshot(ref.snapshotId());
  }

  public long size() {
    return records == UNKNOWN ? rows().size() : records;
  }
}
