package io.lakelab.match;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;

/**
 * Gives a table's states to the tasks that change it, in order, so that as many as can be have the
 * state that they ask for.
 */
public final class StateAlignment {
  /** A task whose state the student never had. */
  public static final int NONE = -1;

  private StateAlignment() {}

  /**
   * For each task, the position of its state.
   *
   * @param fits whether a task, by position, would be done with a state
   * @param mayShare whether a task can have been done in one step with the one before
   */
  public static List<Integer> of(
      int tasks, int states, BiPredicate<Integer, Integer> fits, IntPredicate mayShare) {
    // By the last state that has been given away.
    NavigableMap<Integer, List<Integer>> best = new TreeMap<>(Map.of(NONE, List.of()));
    for (int task = 0; task < tasks; task++) {
      NavigableMap<Integer, List<Integer>> next =
          new TreeMap<>(Maps.transformValues(best, earlier -> with(earlier, NONE)));
      for (int state = 0; state < states; state++) {
        if (fits.test(task, state)) {
          for (List<Integer> earlier : best.headMap(state, mayShare.test(task)).values()) {
            next.merge(state, with(earlier, state), StateAlignment::better);
          }
        }
      }
      best = next;
    }
    return best.values().stream().reduce(StateAlignment::better).orElseThrow();
  }

  private static List<Integer> better(List<Integer> one, List<Integer> other) {
    return Collections.frequency(other, NONE) < Collections.frequency(one, NONE) ? other : one;
  }

  private static List<Integer> with(List<Integer> states, int next) {
    return ImmutableList.<Integer>builder().addAll(states).add(next).build();
  }
}
