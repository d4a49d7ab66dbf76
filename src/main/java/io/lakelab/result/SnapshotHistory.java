package io.lakelab.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The snapshots of a table, oldest first. */
public record SnapshotHistory(String table, List<Entry> snapshots) {
  /**
   * One snapshot. Its identifiers are text, since JSON readers round 64-bit numbers.
   *
   * @param live whether the table's current state descends from it
   */
  public record Entry(
      String id,
      @Nullable String parent,
      String operation,
      String engine,
      String records,
      boolean live) {}
}
