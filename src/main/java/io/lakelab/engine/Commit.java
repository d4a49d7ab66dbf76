package io.lakelab.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the log of a catalog that the kit runs: a commit to a table, a rename or a drop.
 *
 * @param table the name that the table has afterwards, or had if it was dropped
 * @param tableId stays the same through a rename or a replacement, and is empty for a drop
 * @param added the snapshots that are new with this commit
 * @param current the table's current snapshot afterwards, if it has one
 * @param byTrino whether the credential was Trino's
 */
public record Commit(
    int number,
    Kind kind,
    String namespace,
    String table,
    String tableId,
    List<Long> added,
    @Nullable Long current,
    boolean byTrino) {
  /** Under this namespace the catalog serves each table as a commit left it. */
  public static final String NAMESPACE = LakeNames.MARK + "log";

  /** What happened to the table. */
  public enum Kind {
    COMMIT,
    RENAME,
    DROP
  }

  public TableResolver.Name name() {
    return new TableResolver.Name(namespace, table);
  }

  /** The name of the table as this commit left it, whatever has become of it since. */
  public TableResolver.Name frozen() {
    return new TableResolver.Name(NAMESPACE, String.valueOf(number));
  }
}
