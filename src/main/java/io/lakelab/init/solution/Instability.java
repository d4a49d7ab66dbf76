package io.lakelab.init.solution;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.lakelab.init.solution.TaskResults.Item;
import io.lakelab.match.TableMatch;
import io.lakelab.solution.SolutionResults;
import io.lakelab.table.Rows;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What differs between two runs of a solution on the same rows, and so cannot be asked of a
 * student.
 *
 * @param columns by table or answer
 * @param results those that differ even without such columns
 */
record Instability(Map<String, Set<String>> columns, Set<Item> results) {

  static Instability between(
      SolutionResults first, List<SolutionResults> others, boolean readsTheClock) {
    Instability found = new Instability(new TreeMap<>(), new LinkedHashSet<>());
    first
        .answers()
        .forEach(
            (name, answer) -> {
              if (answer.given().endsInATie()) {
                found.results().add(new Item(answer.task(), name));
              }
            });
    others.forEach(other -> found.add(first, other, readsTheClock));
    return found;
  }

  private void add(SolutionResults first, SolutionResults second, boolean readsTheClock) {
    Map<Item, Rows> others = TaskResults.of(second);
    TaskResults.of(first)
        .forEach(
            (item, rows) -> {
              Rows other = others.get(item);
              Set<String> unstable = new TreeSet<>(in(item));
              if (other != null
                  && other.size() == rows.size()
                  && other.names().equals(rows.names())) {
                unstable.addAll(differing(rows, other, unstable, readsTheClock));
              }
              if (rows.names().stream().map(TableMatch::lower).allMatch(unstable::contains)
                  || !TaskResults.areAlike(rows, other, unstable)) {
                results.add(item);
              } else if (!unstable.isEmpty()) {
                columns.put(item.table(), unstable);
              }
            });
  }

  Set<String> in(Item item) {
    return columns.getOrDefault(item.table(), Set.of());
  }

  /** Whether another pair of runs found nothing more than this one. */
  boolean covers(Instability other) {
    return results.containsAll(other.results())
        && other.columns().entrySet().stream()
            .allMatch(
                own -> columns.getOrDefault(own.getKey(), Set.of()).containsAll(own.getValue()));
  }

  /** A date of today is the same in both runs, and will not be when a student's code runs. */
  private static Set<String> differing(
      Rows rows, Rows other, Set<String> known, boolean readsTheClock) {
    Set<String> names = new TreeSet<>();
    boolean areAlike = TaskResults.areAlike(rows, other, known);
    for (int i = 0; i < rows.columns().size(); i++) {
      int own = i;
      Object today = LocalDate.now(ZoneOffset.UTC);
      if ((readsTheClock && Iterables.any(rows, row -> today.equals(row.get(own))))
          || (!areAlike
              && !TaskResults.areAlike(
                  rows.select(List.of(i)), other.select(List.of(i)), Set.of()))) {
        names.add(TableMatch.lower(rows.names().get(i)));
      }
    }
    // Row numbers are the same values, given to other rows.
    return areAlike || !names.isEmpty()
        ? names
        : rows.names().stream()
            .map(TableMatch::lower)
            .filter(name -> TaskResults.areAlike(rows, other, Sets.union(known, Set.of(name))))
            .limit(1)
            .collect(Collectors.toSet());
  }
}
