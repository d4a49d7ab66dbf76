package io.lakelab.history;

import static io.lakelab.history.RowSets.common;
import static io.lakelab.history.RowSets.keptColumns;
import static io.lakelab.history.RowSets.matching;
import static io.lakelab.history.RowSets.minus;
import static io.lakelab.history.RowSets.under;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the update in one reading of a history. */
record UpdateFinder(Reading reading) {

  /**
   * From before the first step that rewrote rows to the last one, so that an update counts by its
   * net effect, and one that was undone does not count.
   *
   * @param column the one column whose values must have changed, or null for any
   */
  Optional<Span> update(@Nullable String column) {
    List<Span> steps = standingSteps(column);
    List<Span> rewrites =
        steps.stream().filter(step -> rewrites(step.difference(), column)).toList();
    if (rewrites.isEmpty()) {
      return Optional.empty();
    }
    Span net =
        overAbsences(rewrites.get(0).before(), rewrites.get(rewrites.size() - 1).after(), column);
    // A delete between two parts of the update is a change of its own, with checks of its own.
    Difference whole = net.difference();
    Rows removed = whole.missing();
    for (Span step : steps) {
      if (step.before() >= net.before()
          && step.after() <= net.after()
          && step.difference().extra().isEmpty()) {
        removed =
            minus(
                removed, matching(removed, under(step.difference().missing(), reading.followed())));
      }
    }
    return Optional.of(net.with(removed, whole.extra()))
        .filter(update -> rewrites(update.difference(), column))
        .map(update -> update.withMakers(lastWriters(rewrites, net)));
  }

  /** Loaded rows that were away during an update, and came back unasked, are judged with it. */
  private Span overAbsences(int before, int after, @Nullable String column) {
    Rows back =
        reading.notAskedFor(
            minus(reading.originsAt(before).deleted(), reading.lostRows()), reading.last());
    NavigableSet<Integer> present =
        reading.moves().stream()
            .filter(state -> common(back, reading.originsAt(state).deleted()).isEmpty())
            .collect(Collectors.toCollection(TreeSet::new));
    return reading.span(
        requireNonNullElse(present.floor(before), before),
        requireNonNullElse(present.ceiling(after), after),
        List.of(),
        column,
        reading::extraRows);
  }

  /** The steps that are left when all that was undone is skipped. */
  private List<Span> standingSteps(@Nullable String column) {
    List<Integer> states = reading.moves();
    List<Span> steps = new ArrayList<>();
    for (int i = 0; i < states.size() - 1; i++) {
      int from = states.get(i);
      int latestAlike = states.size() - 1;
      while (latestAlike > i
          && !reading.haveSameRows(
              from,
              states.get(latestAlike),
              reading.columns(from, states.get(latestAlike), column))) {
        latestAlike--;
      }
      i = latestAlike;
      if (i < states.size() - 1) {
        steps.add(
            reading.span(states.get(i), states.get(i + 1), List.of(), column, reading::extraRows));
      }
    }
    return steps;
  }

  private static boolean rewrites(Difference change, @Nullable String column) {
    return !change.missing().isEmpty()
        && !change.extra().isEmpty()
        && (column == null
            || (change.extra().indexOf(column) >= 0
                && keptColumns(change.missing(), change.extra()).stream()
                    .noneMatch(kept -> kept.isNamed(column))));
  }

  /** For each row that the net change leaves, the last of the steps that wrote it. */
  private static List<Integer> lastWriters(List<Span> steps, Span net) {
    Deque<Integer> writers = new ArrayDeque<>();
    Rows left = net.difference().extra();
    for (Span step : Lists.reverse(steps)) {
      Rows written = common(left, under(step.difference().extra(), left.columns()));
      if (!written.isEmpty()) {
        writers.addFirst(step.after());
        left = minus(left, written);
      }
    }
    return writers.isEmpty() ? List.of(net.after()) : List.copyOf(writers);
  }
}
