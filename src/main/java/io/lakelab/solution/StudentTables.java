package io.lakelab.solution;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.lakelab.engine.Commit;
import io.lakelab.engine.TableResolver;
import io.lakelab.match.TableMatch;
import io.lakelab.table.Difference;
import io.lakelab.trace.CommittedState;
import io.lakelab.trace.TableRef;
import io.lakelab.trace.TracedLake;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.types.Types;

/**
 * A student's tables under the solution's names. One that has a wrong name stands in for the table
 * whose columns it has.
 */
final class StudentTables {
  private final TracedLake traced;
  private final Set<TableRef> known;
  private final Map<String, Commit> standIns = new HashMap<>();
  private final Map<TableRef, List<CommittedState>> states = new HashMap<>();

  StudentTables(TracedLake traced, SolutionResults expected) {
    this.traced = traced;
    this.known =
        expected.changes().stream()
            .map(SolutionResults.Change::subject)
            .collect(Collectors.toSet());
    Set<String> wanted =
        expected.changes().stream()
            .map(change -> change.subject().table())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Map<String, Commit> others =
        new LinkedHashMap<>(Maps.filterKeys(traced.tables(), name -> !wanted.contains(name)));
    while (true) {
      // The likest pair first, since two tables may have the same columns.
      Optional<Map.Entry<String, String>> pair =
          wanted.stream()
              .filter(
                  name ->
                      expected.lasting().contains(TableRef.of(name))
                          && !traced.tables().containsKey(name)
                          && !standIns.containsKey(name))
              .flatMap(
                  name ->
                      Maps.filterValues(others, other -> hasMostOf(other, expected.columnsOf(name)))
                          .keySet()
                          .stream()
                          .map(other -> Map.entry(name, other)))
              .min(
                  Comparator.comparingInt(
                      names ->
                          LevenshteinDistance.getDefaultInstance()
                              .apply(names.getKey(), names.getValue())));
      if (pair.isEmpty()) {
        return;
      }
      standIns.put(pair.get().getKey(), others.remove(pair.get().getValue()));
    }
  }

  Map<String, TableResolver.Name> standIns() {
    return Maps.transformValues(standIns, Commit::name);
  }

  List<CommittedState> states(TableRef subject) {
    return states.computeIfAbsent(subject, key -> traced.states(own(key)));
  }

  boolean has(TableRef subject) {
    return traced.has(own(subject));
  }

  /** Whether a snapshot of main came from a branch, or was staged and then picked. */
  boolean isPublished(TableRef main, Snapshot snapshot) {
    return snapshot.summary().containsKey(SnapshotSummary.SOURCE_SNAPSHOT_ID_PROP)
        || snapshot.summary().containsKey(SnapshotSummary.STAGED_WAP_ID_PROP)
        || traced.refsOf(own(main).table()).stream()
            .flatMap(ref -> traced.states(ref).stream())
            .anyMatch(
                state ->
                    state.isOfABranch()
                        && requireNonNull(state.snapshot()).snapshotId() == snapshot.snapshotId());
  }

  /** A tag or branch that never was has the table's only other one for its stand-in. */
  TableRef own(TableRef subject) {
    Commit standIn = standIns.get(subject.table());
    TableRef named =
        standIn == null ? subject : new TableRef(standIn.name().toString(), subject.ref());
    if (named.isMain()) {
      return named;
    }
    Set<TableRef> refs = traced.refsOf(named.table());
    List<TableRef> strange =
        refs.stream()
            .filter(ref -> !known.contains(new TableRef(subject.table(), ref.ref())))
            .toList();
    return refs.contains(named) || strange.size() != 1 ? named : strange.get(0);
  }

  private boolean hasMostOf(Commit table, Set<String> columns) {
    List<Types.NestedField> own = traced.metadata(table).schema().columns();
    long common =
        own.stream().filter(column -> columns.contains(TableMatch.lower(column.name()))).count();
    return Difference.areMostlyAlike(common, Math.max(own.size(), columns.size()));
  }
}
