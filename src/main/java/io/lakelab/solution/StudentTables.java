package io.lakelab.solution;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.lakelab.engine.Commit;
import io.lakelab.engine.TableResolver;
import io.lakelab.match.TableMatch;
import io.lakelab.table.Difference;
import io.lakelab.work.State;
import io.lakelab.work.Subject;
import io.lakelab.work.Work;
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
  private final Work work;
  private final Set<Subject> known;
  private final Map<String, Commit> standIns = new HashMap<>();
  private final Map<Subject, List<State>> states = new HashMap<>();

  StudentTables(Work work, Expected expected) {
    this.work = work;
    this.known =
        expected.changes().stream().map(Expected.Change::subject).collect(Collectors.toSet());
    Set<String> wanted =
        expected.changes().stream()
            .map(change -> change.subject().table())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Map<String, Commit> others =
        new LinkedHashMap<>(Maps.filterKeys(work.tables(), name -> !wanted.contains(name)));
    while (true) {
      // The likest pair first, since two tables may have the same columns.
      Optional<Map.Entry<String, String>> pair =
          wanted.stream()
              .filter(
                  name ->
                      expected.lasting().contains(Subject.of(name))
                          && !work.tables().containsKey(name)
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

  List<State> states(Subject subject) {
    return states.computeIfAbsent(subject, key -> work.states(own(key)));
  }

  boolean has(Subject subject) {
    return work.has(own(subject));
  }

  /** Whether a snapshot of main came from a branch, or was staged and then picked. */
  boolean isPublished(Subject main, Snapshot snapshot) {
    return snapshot.summary().containsKey(SnapshotSummary.SOURCE_SNAPSHOT_ID_PROP)
        || snapshot.summary().containsKey(SnapshotSummary.STAGED_WAP_ID_PROP)
        || work.refsOf(own(main).table()).stream()
            .flatMap(ref -> work.states(ref).stream())
            .anyMatch(
                state ->
                    state.isOfABranch()
                        && requireNonNull(state.snapshot()).snapshotId() == snapshot.snapshotId());
  }

  /** A tag or branch that never was has the table's only other one for its stand-in. */
  Subject own(Subject subject) {
    Commit standIn = standIns.get(subject.table());
    Subject named =
        standIn == null ? subject : new Subject(standIn.name().toString(), subject.ref());
    if (named.isMain()) {
      return named;
    }
    Set<Subject> refs = work.refsOf(named.table());
    List<Subject> strange =
        refs.stream()
            .filter(ref -> !known.contains(new Subject(subject.table(), ref.ref())))
            .toList();
    return refs.contains(named) || strange.size() != 1 ? named : strange.get(0);
  }

  private boolean hasMostOf(Commit table, Set<String> columns) {
    List<Types.NestedField> own = work.metadata(table).schema().columns();
    long common =
        own.stream().filter(column -> columns.contains(TableMatch.lower(column.name()))).count();
    return Difference.areMostlyAlike(common, Math.max(own.size(), columns.size()));
  }
}
