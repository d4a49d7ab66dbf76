package io.lakelab.history;

import com.google.common.collect.Sets;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Chooses the reading of a history that earns the most.
 *
 * @param <C> a check of the rubric
 * @param points the checks that depend on the reading, with their points
 * @param ofLoad those among them that judge the load
 * @param holding gives those of some checks that hold under a reading
 */
public record BestReading<C>(
    Map<C, BigDecimal> points, Set<C> ofLoad, BiFunction<Reading, Set<C>, Set<C>> holding) {
  private record Judged<C>(Reading reading, Set<C> held) {}

  public Reading of(TableHistory history) {
    Judged<C> best = bestOfLoad(history.first());
    for (Reading later : isFull(best) ? List.<Reading>of() : history.laterLoads()) {
      if (!isFull(best) && mayBeTheLoad(later, best)) {
        Judged<C> rival = bestOfLoad(later);
        // A step that a check took for an insert or a delete is not also a part of the load.
        if (sum(rival.held()).compareTo(sum(best.held())) >= 0
            && (!later.loadsByInsertOrDelete() || rival.held().containsAll(best.held()))) {
          best = rival;
        }
      }
    }
    return best.reading();
  }

  /** Otherwise the first of two updates could pass for the load, and hide that there were two. */
  private boolean mayBeTheLoad(Reading later, Judged<C> best) {
    boolean reload = later.isReload();
    if (!reload && best.held().containsAll(ofLoad)) {
      return false;
    }
    int gain =
        sum(holding.apply(later, ofLoad)).compareTo(sum(Sets.intersection(best.held(), ofLoad)));
    return gain > 0 || (gain == 0 && reload);
  }

  private Judged<C> bestOfLoad(Reading plain) {
    Judged<C> best = judge(plain);
    for (Reading other : isFull(best) ? List.<Reading>of() : best.reading().alternatives()) {
      if (!holding.apply(other, Sets.difference(points.keySet(), best.held())).isEmpty()) {
        Set<C> held = holding.apply(other, points.keySet());
        if (sum(held).compareTo(sum(best.held())) > 0
            && other.hasLastingCopies() == plain.hasLastingCopies()) {
          best = new Judged<>(other, held);
        }
      }
    }
    return best;
  }

  /**
   * Copies cost once: in the load if a check of it notices them, and else where they were added.
   */
  private Judged<C> judge(Reading reading) {
    if (reading.hasLastingCopies()) {
      Reading apart = reading.with(Reading.Option.COPIES_IN_THEIR_CHANGE);
      if (holding.apply(reading, ofLoad).containsAll(holding.apply(apart, ofLoad))) {
        return new Judged<>(apart, holding.apply(apart, points.keySet()));
      }
    }
    return new Judged<>(reading, holding.apply(reading, points.keySet()));
  }

  private boolean isFull(Judged<C> judged) {
    return judged.held().size() == points.size();
  }

  private BigDecimal sum(Set<C> checks) {
    return checks.stream().map(points::get).reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
