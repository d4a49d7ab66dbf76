package io.lakelab.engine;

import static io.lakelab.engine.Snapshots.records;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.lakelab.result.Problem;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * The states that a table has been through since its data was last loaded afresh, from which a
 * rubric selects a change. It looks at rows alone, so SQL, DataFrames and any write mode are all
 * one to it.
 */
public final class Timeline {
  private static final int MOST_SNAPSHOTS = 100;
  private static final long MOST_RECORDS = 10_000_000;

  private final Lake lake;
  private final Snapshots table;

  /** The load, then each later snapshot. */
  private final List<Snapshot> states = new ArrayList<>();

  /** A timeline on which a wrong load that was put right starts where the rows pass a test. */
  public Timeline(Lake lake, Snapshots table, Predicate<Rows> isRightLoad) {
    this.lake = lake;
    this.table = table;
    for (Snapshot snapshot : lineage()) {
      if (states.isEmpty() ? records(snapshot) > 0 : isFreshLoad(snapshot)) {
        states.clear();
        states.add(snapshot);
      } else if (!states.isEmpty()) {
        states.add(snapshot);
      }
    }
    if (states.isEmpty()) {
      throw Problem.unmet("%s has never held a row".formatted(table.table()));
    }
    List<Snapshot> corrections =
        states.stream()
            .skip(1)
            .filter(state -> records(state) > 0 && !Snapshots.onlyAppends(state))
            .toList();
    if (!corrections.isEmpty() && !isRightLoad.test(ingest().rowsAfter())) {
      corrections.stream()
          .filter(state -> isRightLoad.test(rows(state)))
          .findFirst()
          .ifPresent(right -> states.subList(0, states.indexOf(right)).clear());
    }
  }

  /** From nothing to the loaded data. A load in several appends of several rows counts as one. */
  public Change ingest() {
    return new Change(lake, table, null, states.subList(0, endOfLoad() + 1));
  }

  /** From the loaded data to the table as it is now, if any snapshot followed the load. */
  public Optional<Change> sinceLoad() {
    int first = endOfLoad() + 1;
    return first < states.size() ? Optional.of(span(first, states.size() - 1)) : Optional.empty();
  }

  private int endOfLoad() {
    int end = 0;
    while (end + 1 < states.size()
        && Snapshots.onlyAppends(states.get(end + 1))
        && records(states.get(end + 1)) - records(states.get(end))
            > Math.max(2, records(states.get(end)) / 20)) {
      end++;
    }
    return end;
  }

  /**
   * From before the first snapshot that rewrote rows to the last one, so that an update counts by
   * its net effect. Rows deleted and at once appended anew were rewritten too.
   *
   * @param column the one column whose values must have changed, or null for any
   */
  public Optional<Change> update(@Nullable String column) {
    int first = -1;
    int last = -1;
    for (int i = 1; i < states.size(); i++) {
      int start = i;
      if (i + 1 < states.size()
          && records(states.get(i)) < records(states.get(i - 1)) - 1
          && records(states.get(i + 1)) == records(states.get(i - 1))) {
        i++;
      }
      if ((start < i || !Snapshots.onlyAppends(states.get(i)))
          && rewrites(span(start, i), column)) {
        first = first < 0 ? start : first;
        last = i;
      }
    }
    return first < 0 ? Optional.empty() : Optional.of(span(first, last));
  }

  /** The snapshots after which more rows met a condition than before, the latest first. */
  public List<Change> inserts(String condition) {
    return changes(condition, 1);
  }

  /** The latest snapshot after which fewer rows met a condition than before. */
  public Optional<Change> delete(String condition) {
    return changes(condition, -1).stream().findFirst();
  }

  private List<Change> changes(String condition, int direction) {
    String counts =
        IntStream.range(0, states.size())
            .mapToObj(
                i ->
                    "SELECT %d AS state FROM (%s) WHERE %s"
                        .formatted(
                            i,
                            table.query(lake, states.get(i), table.metadata().schema()),
                            condition))
            .collect(joining(" UNION ALL "));
    Multiset<Object> matches = HashMultiset.create();
    lake.fixedRows(counts).forEach(row -> matches.add(row.get(0)));
    return IntStream.iterate(states.size() - 1, i -> i > 0, i -> i - 1)
        .filter(i -> Integer.signum(matches.count((long) i) - matches.count(i - 1L)) == direction)
        .mapToObj(i -> span(i, i))
        .toList();
  }

  private Change span(int first, int last) {
    return new Change(lake, table, states.get(first - 1), states.subList(first, last + 1))
        .onEarlierColumns();
  }

  private static boolean rewrites(Change change, @Nullable String column) {
    if (change.removed().isEmpty() || change.added().isEmpty()) {
      return false;
    }
    int position = column == null ? -1 : change.added().indexOf(column);
    return column == null
        || (position >= 0
            && !Comparison.EXACT
                .compare(
                    change.removed().select(List.of(position)),
                    change.added().select(List.of(position)))
                .missing()
                .isEmpty());
  }

  /**
   * Whether a snapshot that replaced the table, or filled an emptied one, starts the lab again. It
   * does not if it carries the previous rows on, as a DataFrame that was read from the table does.
   */
  private boolean isFreshLoad(Snapshot snapshot) {
    Snapshot latest = states.get(states.size() - 1);
    if (records(snapshot) == 0 || (snapshot.parentId() != null && records(latest) > 0)) {
      return false;
    }
    Snapshot previous =
        Lists.reverse(states).stream()
            .filter(state -> records(state) > 0)
            .findFirst()
            .orElseThrow();
    Difference sincePrevious = Comparison.EXACT.compare(rows(previous), rows(snapshot));
    if (!sincePrevious.hasSameColumns()
        || sincePrevious.missing().size() == sincePrevious.expected().size()) {
      return true;
    }
    boolean rewrites = !sincePrevious.missing().isEmpty() && !sincePrevious.extra().isEmpty();
    return sincePrevious.isEmpty()
        ? states.size() == 1
        : rewrites && Comparison.EXACT.compare(rows(states.get(0)), rows(snapshot)).isEmpty();
  }

  /** The current ancestry, after those that createOrReplace has cut off. */
  private List<Snapshot> lineage() {
    Deque<Snapshot> lineage = new ArrayDeque<>();
    for (Snapshot snapshot = table.current(); snapshot != null; snapshot = before(snapshot)) {
      lineage.addFirst(snapshot);
      if (lineage.size() > MOST_SNAPSHOTS || records(snapshot) > MOST_RECORDS) {
        throw new Absent(
            "The table has more than %d snapshots or %d rows, which is past what is graded automatically"
                .formatted(MOST_SNAPSHOTS, MOST_RECORDS));
      }
    }
    return List.copyOf(lineage);
  }

  private @Nullable Snapshot before(Snapshot snapshot) {
    Snapshot parent = table.parentOf(snapshot);
    if (snapshot.parentId() != null && parent == null) {
      throw new Absent(
          "Some of the table's snapshots have expired, so its history cannot be checked");
    }
    return parent != null
        ? parent
        : table.metadata().snapshots().stream()
            .filter(other -> other.timestampMillis() < snapshot.timestampMillis())
            .max(Comparator.comparingLong(Snapshot::timestampMillis))
            .orElse(null);
  }

  private Rows rows(Snapshot snapshot) {
    return lake.fixedRows(table.query(lake, snapshot, table.schemaOf(snapshot)));
  }
}
