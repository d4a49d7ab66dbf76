package io.lakelab.history;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds the stretches of a history after which the table had the rows that it had before. */
final class UndoneWork {
  private UndoneWork() {}

  /**
   * The path without each such stretch in turn, and without them all. No two have the same rows.
   */
  static List<List<Integer>> pathsWithout(
      List<Integer> path, BiPredicate<Integer, Integer> haveSameRows) {
    Map<Integer, Integer> firstAlike = new HashMap<>();
    for (int state : path) {
      firstAlike.put(
          state,
          path.stream()
              .filter(earlier -> earlier == state || haveSameRows.test(earlier, state))
              .findFirst()
              .orElseThrow());
    }
    Map<List<Integer>, List<Integer>> byRows = new LinkedHashMap<>();
    Consumer<List<Integer>> offer =
        shorter -> byRows.putIfAbsent(rowsAlong(shorter, firstAlike), shorter);
    List<Integer> direct = new ArrayList<>();
    for (int end = 0; end < path.size(); end++) {
      int state = path.get(end);
      Predicate<Integer> alike =
          other -> Objects.equals(firstAlike.get(other), firstAlike.get(state));
      for (int start = 0; start < end; start++) {
        if (alike.test(path.get(start))) {
          offer.accept(
              ImmutableList.copyOf(
                  Iterables.concat(
                      path.subList(0, start + 1), path.subList(end + 1, path.size()))));
        }
      }
      int seen = Iterables.indexOf(direct, alike::test);
      if (seen < 0) {
        direct.add(state);
      } else {
        direct.subList(seen + 1, direct.size()).clear();
      }
    }
    offer.accept(direct);
    byRows.remove(rowsAlong(path, firstAlike));
    return List.copyOf(byRows.values());
  }

  private static List<Integer> rowsAlong(List<Integer> path, Map<Integer, Integer> firstAlike) {
    List<Integer> rows = new ArrayList<>();
    for (int state : path) {
      if (rows.isEmpty() || !rows.get(rows.size() - 1).equals(firstAlike.get(state))) {
        rows.add(firstAlike.get(state));
      }
    }
    return rows;
  }
}
