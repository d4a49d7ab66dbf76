package io.lakelab.init.solution;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import io.lakelab.init.solution.RubricWriter.Check;
import io.lakelab.page.Task;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each task is worth, and each of its checks. */
final class Points {
  private static final BigDecimal USUAL = BigDecimal.TEN;

  private Points() {}

  /** A task for which the solution says nothing gets the mean of the others. */
  static BigDecimal of(Task task, Set<Task> checked) {
    List<BigDecimal> given =
        checked.stream().map(other -> stated(other, checked)).filter(Objects::nonNull).toList();
    BigDecimal usual =
        given.isEmpty()
            ? USUAL
            : given.stream()
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(BigDecimal.valueOf(given.size()), 0, RoundingMode.UP);
    return requireNonNullElse(stated(task, checked), usual);
  }

  /**
   * Names, types and layout share at most a quarter, in steps of a quarter point where those are
   * fine enough.
   */
  static List<BigDecimal> shares(BigDecimal points, List<Check> checks) {
    long results = checks.stream().filter(check -> check.result() != null).count();
    long others = checks.size() - results;
    BigDecimal minor = results == 0 || others == 0 ? BigDecimal.ZERO : part(points, 4 * others);
    BigDecimal rest = points.subtract(minor.multiply(BigDecimal.valueOf(others)));
    BigDecimal major = part(rest, results == 0 ? others : results);
    List<BigDecimal> shares =
        new ArrayList<>(
            Lists.transform(
                checks, check -> results == 0 || check.result() != null ? major : minor));
    shares.set(
        0,
        shares
            .get(0)
            .add(points.subtract(shares.stream().reduce(BigDecimal.ZERO, BigDecimal::add))));
    return shares;
  }

  /** Its own points, or an equal part of its section's. */
  private static @Nullable BigDecimal stated(Task task, Set<Task> checked) {
    Task.Section section = task.section();
    if (task.points() != null || section == null) {
      return task.points();
    }
    List<Task> sharing =
        checked.stream()
            .filter(other -> other.points() == null && section.equals(other.section()))
            .toList();
    BigDecimal part = part(section.points(), sharing.size());
    return sharing.indexOf(task) > 0
        ? part
        : section.points().subtract(part.multiply(BigDecimal.valueOf(sharing.size() - 1L)));
  }

  private static BigDecimal part(BigDecimal points, long parts) {
    BigDecimal four = BigDecimal.valueOf(4);
    BigDecimal quarters = points.multiply(four).divideToIntegralValue(BigDecimal.valueOf(parts));
    return quarters.signum() > 0
        ? quarters.divide(four)
        : points.divide(BigDecimal.valueOf(parts), 2, RoundingMode.DOWN);
  }
}
