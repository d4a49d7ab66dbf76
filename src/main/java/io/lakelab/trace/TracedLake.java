package io.lakelab.trace;

import com.google.common.base.Suppliers;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.Commit;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** The tables of a lake that keeps a log of commits, in each state that they went through. */
public record TracedLake(Lake lake, Trace trace) {
  private static final int MOST_COMMITS = 2000;

  /** The tables that there are after a number of commits, each with the last commit to it. */
  public Map<String, Commit> tablesAfter(int commits) {
    Map<String, Commit> tables = new LinkedHashMap<>();
    for (Commit commit : log().subList(0, commits)) {
      tables
          .values()
          .removeIf(
              earlier ->
                  earlier.tableId().equals(commit.tableId())
                      && !nameOf(earlier).equals(nameOf(commit)));
      if (commit.kind() == Commit.Kind.DROP) {
        tables.remove(nameOf(commit));
      } else {
        tables.put(nameOf(commit), commit);
      }
    }
    return tables;
  }

  public Map<String, Commit> tables() {
    return tablesAfter(log().size());
  }

  /**
   * Each state, oldest first: of earlier tables of the name too, and of this one under earlier
   * names.
   */
  public List<CommittedState> states(TableRef subject) {
    Commit last = tables().get(subject.table());
    List<CommittedState> states = new ArrayList<>();
    Optional<String> before = Optional.empty();
    for (Commit commit : log()) {
      if (commit.kind() != Commit.Kind.DROP
          && (nameOf(commit).equals(subject.table())
              || (last != null && commit.tableId().equals(last.tableId())))) {
        Optional<String> version = version(commit, subject.ref());
        if (!version.equals(before)) {
          state(commit, subject.ref()).ifPresent(states::add);
        }
        before = version;
      }
    }
    return states;
  }

  public boolean has(TableRef subject) {
    Commit last = tables().get(subject.table());
    return last != null && version(last, subject.ref()).isPresent();
  }

  /** The tags and branches that tables of a name have ever had. */
  public Set<TableRef> refsOf(String table) {
    return log().stream()
        .filter(commit -> commit.kind() != Commit.Kind.DROP && nameOf(commit).equals(table))
        .flatMap(commit -> subjectsOf(commit).stream())
        .filter(subject -> !subject.isMain())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** A table's subjects as a commit left them. */
  public List<TableRef> subjectsOf(Commit commit) {
    String table = nameOf(commit);
    return Stream.concat(
            Stream.of(TableRef.of(table)),
            metadata(commit).refs().keySet().stream().map(ref -> new TableRef(table, ref)))
        .distinct()
        .toList();
  }

  /**
   * Differs whenever the rows or columns may, and is empty if the table has no such branch or tag.
   */
  public Optional<String> version(Commit commit, String ref) {
    TableMetadata table = metadata(commit);
    return ref.equals(SnapshotRef.MAIN_BRANCH)
        ? Optional.of(table.uuid() + commit.current() + table.schema().asStruct())
        : spelling(table, ref).map(name -> table.uuid() + table.ref(name).snapshotId());
  }

  public Optional<CommittedState> state(Commit commit, String ref) {
    TableMetadata table = metadata(commit);
    String query = "SELECT * FROM " + commit.frozen().in(lake, Engine.SPARK);
    if (ref.equals(SnapshotRef.MAIN_BRANCH)) {
      return Optional.of(state(commit, null, query));
    }
    return spelling(table, ref)
        .map(
            name ->
                state(
                    commit,
                    table.ref(name),
                    query + " VERSION AS OF '" + name.replaceAll("['\\\\]", "\\\\$0") + "'"));
  }

  public TableMetadata metadata(Commit commit) {
    return lake.tableResolver().load(commit.frozen()).orElseThrow().metadata();
  }

  private CommittedState state(Commit commit, @Nullable SnapshotRef ref, String query) {
    TableMetadata table = metadata(commit);
    Snapshot snapshot = ref == null ? table.currentSnapshot() : table.snapshot(ref.snapshotId());
    long records =
        snapshot == null
            ? 0
            : Snapshots.count(snapshot, "total-delete-files") > 0
                ? CommittedState.UNKNOWN
                : Snapshots.count(snapshot, "total-records");
    return new CommittedState(
        commit.number(),
        table,
        ref,
        trace.placeOf(commit.number()),
        records,
        Suppliers.memoize(() -> lake.reader().fixedRows(query)));
  }

  private List<Commit> log() {
    List<Commit> log = lake.endpoints().commits();
    if (log.size() > MOST_COMMITS) {
      throw new NotCheckableException(
          "The code made more than %d commits, which is past what is graded automatically"
              .formatted(MOST_COMMITS));
    }
    return log;
  }

  private static Optional<String> spelling(TableMetadata table, String ref) {
    return table.refs().keySet().stream().filter(ref::equalsIgnoreCase).findFirst();
  }

  private static String nameOf(Commit commit) {
    return commit.name().toString().toLowerCase(Locale.ROOT);
  }
}
