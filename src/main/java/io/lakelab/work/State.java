package io.lakelab.work;

import io.lakelab.table.Rows;
import java.util.function.Supplier;
import org.apache.iceberg.TableMetadata;

/**
 * A subject as one commit left it.
 *
 * @param place the cell that made the commit, or empty
 */
public record State(
    int commit, TableMetadata metadata, String place, long records, Supplier<Rows> reading) {
  /** For a snapshot with delete files, whose summary does not say how many rows are left. */
  static final long UNKNOWN = -1;

  public Rows rows() {
    return reading.get();
  }

  public long size() {
    return records == UNKNOWN ? rows().size() : records;
  }
}
