package io.lakelab.timeline;

import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;

/** One snapshot, with a table through which it can be read. */
record TableVersion(Snapshots table, Snapshot snapshot) {
  Schema schema() {
    return table.schemaOf(snapshot);
  }

  String relation(Lake lake) {
    return lake.reader().snapshotRelation(table.name(), snapshot);
  }

  /** Code can write any engine's name into a summary, so a log's word on Trino comes first. */
  String engine(Lake lake) {
    String claimed = Snapshots.engineOf(snapshot);
    return lake.endpoints().commits().stream()
        .filter(commit -> commit.added().contains(snapshot.snapshotId()))
        .findFirst()
        .map(commit -> commit.byTrino() ? "trino" : claimed.equals("trino") ? "spark" : claimed)
        .orElse(claimed);
  }
}
