package io.lakelab.timeline;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.Commit;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.iceberg.Snapshot;

/**
 * Finds the snapshots that led to a table's current one. A catalog's log knows them all, through
 * expiry, and through a drop and a new table of the same name. Without a log there are only those
 * that the table still lists.
 */
final class Ancestry {
  private static final int MOST_SNAPSHOTS = 100;
  private static final long MOST_RECORDS = 10_000_000;

  private final Lake lake;
  private final Snapshots table;
  private final List<Commit> log;

  private Ancestry(Lake lake, Snapshots table) {
    this.lake = lake;
    this.table = table;
    // Only a lake that is graded has had its deleted files put back.
    this.log = lake.reader().isStill() ? lake.endpoints().commits() : List.of();
  }

  /** Oldest first, with those that createOrReplace has cut off. */
  static List<TableVersion> of(Lake lake, Snapshots table) {
    Ancestry ancestry = new Ancestry(lake, table);
    Deque<TableVersion> line = new ArrayDeque<>();
    for (Optional<TableVersion> version =
            Optional.ofNullable(table.current()).map(current -> new TableVersion(table, current));
        version.isPresent();
        version = ancestry.before(version.get().snapshot())) {
      Lists.reverse(ancestry.rolledBackTo(version.get())).forEach(line::addFirst);
      line.addFirst(version.get());
      if (line.size() > MOST_SNAPSHOTS
          || Snapshots.count(version.get().snapshot(), "total-records") > MOST_RECORDS) {
        throw new NotCheckableException(
            "The table has more than %d snapshots or %d rows, which is past what is graded automatically"
                .formatted(MOST_SNAPSHOTS, MOST_RECORDS));
      }
    }
    return List.copyOf(line);
  }

  /** The states that the table went through before it was set back to this one, and that again. */
  private List<TableVersion> rolledBackTo(TableVersion version) {
    List<Long> currents = new ArrayList<>();
    for (Commit commit : log) {
      Long current = commit.current();
      if (current != null
          && commit.tableId().equals(version.table().metadata().uuid())
          && !current.equals(Iterables.getLast(currents, null))) {
        currents.add(current);
      }
    }
    long id = version.snapshot().snapshotId();
    return currents.subList(currents.indexOf(id) + 1, currents.lastIndexOf(id) + 1).stream()
        .map(this::version)
        .toList();
  }

  private Optional<TableVersion> before(Snapshot snapshot) {
    if (snapshot.parentId() != null) {
      return Optional.of(version(snapshot.parentId()));
    }
    Optional<Commit> made = commitOf(snapshot.snapshotId());
    return made.isPresent()
        ? replacedBy(made.get()).map(Commit::current).map(this::version)
        : table.metadata().snapshots().stream()
            .filter(other -> other.timestampMillis() < snapshot.timestampMillis())
            .max(Comparator.comparingLong(Snapshot::timestampMillis))
            .map(earlier -> new TableVersion(table, earlier));
  }

  /**
   * The last commit with rows to the same table, or else to the one that had the name before it.
   */
  private Optional<Commit> replacedBy(Commit made) {
    int named =
        log.stream()
            .filter(
                commit ->
                    commit.tableId().equals(made.tableId()) && commit.name().equals(table.name()))
            .mapToInt(Commit::number)
            .findFirst()
            .orElse(0);
    return lastBefore(made.number(), commit -> commit.tableId().equals(made.tableId()))
        .or(() -> lastBefore(named, commit -> commit.name().equals(table.name())));
  }

  private Optional<Commit> lastBefore(int number, Predicate<Commit> test) {
    return Lists.reverse(log.subList(0, number)).stream()
        .filter(commit -> commit.current() != null)
        .filter(test)
        .findFirst();
  }

  private TableVersion version(long id) {
    return Optional.of(table)
        .filter(own -> own.metadata().snapshot(id) != null)
        .or(() -> commitOf(id).flatMap(commit -> lake.tableResolver().load(commit.frozen())))
        .map(source -> new TableVersion(source, source.metadata().snapshot(id)))
        .orElseThrow(
            () ->
                new NotCheckableException(
                    "Some of the table's snapshots have expired, so its history cannot be"
                        + " checked"));
  }

  private Optional<Commit> commitOf(long snapshot) {
    return log.stream().filter(commit -> commit.added().contains(snapshot)).findFirst();
  }
}
