package io.lakelab.work;

import java.util.Locale;
import org.apache.iceberg.SnapshotRef;

/** A table's main branch, or one of its other branches or tags. Names are in lower case. */
public record Subject(String table, String ref) {
  public Subject {
    table = table.toLowerCase(Locale.ROOT);
    ref = ref.toLowerCase(Locale.ROOT);
  }

  /** The table of a name such as silver.orders. */
  public static Subject of(String table) {
    return new Subject(table, SnapshotRef.MAIN_BRANCH);
  }

  public boolean isMain() {
    return ref.equals(SnapshotRef.MAIN_BRANCH);
  }

  @Override
  public String toString() {
    return isMain() ? table : ref + " of " + table;
  }
}
