package io.lakelab.solution;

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
import org.apache.iceberg.types.Types;

/**
 * A student's tables under the solution's names. One that has a wrong name stands in for the table
 * whose columns it has.
 */
final class StudentTables {
  private final Work work;
  private final Map<String, Commit> standIns = new HashMap<>();
  private final Map<Subject, List<State>> states = new HashMap<>();

  StudentTables(Work work, Expected expected) {
    this.work = work;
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

  private Subject own(Subject subject) {
    Commit standIn = standIns.get(subject.table());
    return standIn == null ? subject : new Subject(standIn.name().toString(), subject.ref());
  }

  private boolean hasMostOf(Commit table, Set<String> columns) {
    List<Types.NestedField> own = work.metadata(table).schema().columns();
    long common =
        own.stream().filter(column -> columns.contains(TableMatch.lower(column.name()))).count();
    return Difference.areMostlyAlike(common, Math.max(own.size(), columns.size()));
  }
}
