package io.lakelab.engine;

import io.lakelab.table.Rows;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/**
 * Reads a lake's tables for the kit's own checks. A lake that is graded stays still, so there
 * nothing is read twice.
 */
public final class LakeReader {
  private final Lake lake;
  private final Lake.Keeper keeper;
  private final boolean still;
  private final AnswerCache known = new AnswerCache(Long.MAX_VALUE);

  LakeReader(Lake lake, Lake.Keeper keeper, boolean still) {
    this.lake = lake;
    this.keeper = keeper;
    this.still = still;
  }

  /** Whether the lake's tables stay as they are while it is open. */
  public boolean isStill() {
    return still;
  }

  /** The rows of a query that names its snapshots, and so need be asked only once. */
  public Rows fixedRows(String sql) {
    return known.get(List.of(sql), () -> lake.inspector().run(sql).rows());
  }

  /** Works something out once for each key if the lake stays still, and otherwise every time. */
  public <T> T once(List<Object> key, Supplier<T> work) {
    return still ? known.get(key, work) : work.get();
  }

  /** A rubric asks many questions of each snapshot, so Spark holds a small one in memory. */
  public String snapshotRelation(TableResolver.Name table, Snapshot snapshot) {
    String relation =
        "%s VERSION AS OF %d".formatted(table.in(lake, Engine.SPARK), snapshot.snapshotId());
    return still && lake.endpoints().spark().isTunable() && Snapshots.isSmall(snapshot)
        ? lake.inspector().hold(relation)
        : relation;
  }

  Optional<TableMetadata> metadata(TableResolver.Name name) {
    Optional<TableMetadata> metadata =
        once(List.of(name), () -> lake.catalog().load(name.namespace(), name.table()));
    metadata.ifPresent(loaded -> keeper.sawTable(loaded.location()));
    return metadata;
  }
}
