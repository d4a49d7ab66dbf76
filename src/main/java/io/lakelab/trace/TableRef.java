package io.lakelab.trace;

import java.util.Locale;
import org.apache.iceberg.SnapshotRef;

/** A table's main branch, or one of its other branches or tags. Names are in lower case. */
public record TableRef(String table, String ref) {
  public TableRef {
    table = table.toLowerCase(Locale.ROOT);
    ref = ref.toLowerCase(Locale.ROOT);
  }

  /** The table of a name such as silver.orders. */
  public static TableRef of(String table) {
    return new TableRef(table, SnapshotRef.MAIN_BRANCH);
  }

  public boolean isMain() {
    return ref.equals(SnapshotRef.MAIN_BRANCH);
  }

  @Override
  public String toString() {
    return isMain() ? table : ref + " of " + table;
  }
}
