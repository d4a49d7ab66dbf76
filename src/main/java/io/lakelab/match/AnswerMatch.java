package io.lakelab.match;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.lakelab.program.Output;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import io.lakelab.table.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares an answer with the solution's, whatever its columns are called.
 *
 * @param tolerance by how much two numbers may differ
 * @param ignored the solution's columns, in lower case, whose values do not count
 */
public record AnswerMatch(boolean inOrder, BigDecimal tolerance, Set<String> ignored) {
  /**
   * Engines differ in how many decimals they give an average, but none gives fewer than money has.
   */
  private static final int FEWEST_DECIMALS = 2;

  /** What came of comparing. */
  public sealed interface Outcome {}

  /** The answer is the solution's. */
  public record Same() implements Outcome {}

  /** The answer is wrong. */
  public record Wrong(String why, @Nullable Difference difference) implements Outcome {}

  /** Only a person can say. The reason goes after the name of the result. */
  public record Unclear(String why) implements Outcome {}

  /**
   * The best that any of a student's ways of answering comes to. Of each way, the last result
   * counts.
   */
  public Outcome best(Output.Answer expected, List<Output.Answer> given) {
    int width = expected.rows().columns().size();
    Map<Output.Answer.Source, Output.Answer> last = new EnumMap<>(Output.Answer.Source.class);
    // A look at something else, after the answer, does not replace it.
    given.forEach(
        answer ->
            last.merge(
                answer.source(),
                answer,
                (old, next) ->
                    old.rows().columns().size() == width && next.rows().columns().size() != width
                        ? old
                        : next));
    List<Outcome> outcomes =
        last.values().stream()
            .map(answer -> compare(expected, answer))
            .collect(Collectors.toList());
    if (given.stream().anyMatch(answer -> isRight(expected, answer))) {
      outcomes.add(new Unclear("is right, but another result comes after it"));
    }
    return Stream.of(Same.class, Unclear.class, Wrong.class)
        .flatMap(kind -> outcomes.stream().filter(kind::isInstance))
        .findFirst()
        .orElseThrow();
  }

  public boolean isRight(Output.Answer expected, Output.Answer given) {
    return compare(expected, given) instanceof Same;
  }

  private Outcome compare(Output.Answer expected, Output.Answer given) {
    Outcome outcome = compareRows(expected, given);
    if (!(outcome instanceof Wrong)) {
      return outcome;
    }
    boolean isPrinted = given.source() == Output.Answer.Source.PRINTED;
    if (isPrinted || given.source() == Output.Answer.Source.REMARK) {
      PrintedText text = PrintedText.of(given.rows());
      if (text.states(expected.shown(), isPrinted)) {
        return new Same();
      }
      if (isPrinted && text.mentionsMostOf(expected.shown())) {
        return new Unclear("is printed as text, which only a person can compare");
      }
    }
    return expected.endsInATie() && given.shown().size() == expected.shown().size()
        ? new Unclear("may differ only in which of some tied rows it keeps")
        : outcome;
  }

  private Outcome compareRows(Output.Answer expected, Output.Answer given) {
    if (given.isCut()) {
      return new Wrong(
          "it has more than %d rows, and the solution's has %d"
              .formatted(given.rows().size(), expected.shown().size()),
          null);
    }

    Outcome whole = compare(expected, given.rows());
    return whole instanceof Same
            || given.shown().size() == given.rows().size()
            || !(compare(expected, given.shown()) instanceof Same)
        ? whole
        : new Same();
  }

  private Outcome compare(Output.Answer expected, Rows given) {
    Rows all = expected.shown();
    Rows actual =
        all.size() == 1
                && given.columns().size() == 1
                && given.size() > 1
                && given.size() == all.columns().size()
            ? asOneRow(given)
            : given;
    if (all.isEmpty() && actual.isEmpty()) {
      return new Same();
    }
    int extra = actual.columns().size() - all.columns().size();
    if (extra < 0) {
      return !byValues(actual, all).contains(-1)
              && difference(actual, all.select(byValues(actual, all))).isEmpty()
          ? new Unclear(
              "is right, but has fewer columns than the solution's %s".formatted(all.names()))
          : new Wrong(
              "it has the columns %s, and the solution's has %s"
                  .formatted(actual.names(), all.names()),
              null);
    }
    List<Integer> counted =
        IntStream.range(0, all.columns().size())
            .filter(i -> !ignored.contains(TableMatch.lower(all.names().get(i))))
            .boxed()
            .toList();
    Rows wanted = all.select(counted);
    Rows found =
        Stream.of(
                counted.stream().map(i -> actual.indexOf(all.names().get(i))).toList(),
                counted,
                byValues(wanted, actual))
            .filter(
                positions ->
                    !positions.contains(-1) && Set.copyOf(positions).size() == positions.size())
            .map(actual::select)
            .min(Comparator.comparingLong(rows -> difference(wanted, rows).extra().size()))
            .orElseThrow();
    Difference difference = difference(wanted, found);
    if (!difference.isEmpty()) {
      return new Wrong(difference.summary(), difference);
    }
    if (inOrder || expected.isTopOfAnOrder()) {
      List<Integer> keys =
          expected.sortKeys().stream().map(counted::indexOf).filter(i -> i >= 0).toList();
      // Rows that tie in the solution's order may swap.
      Difference order =
          keys.isEmpty()
              ? difference(wanted.numbered(), found.numbered())
              : difference(wanted.select(keys).numbered(), found.select(keys).numbered());
      if (!order.isEmpty()) {
        return new Wrong("it has the right rows in another order", order);
      }
    }
    return extra == 0
        ? new Same()
        : new Unclear(
            "is right, but has more columns than the solution's %s".formatted(all.names()));
  }

  /** For each expected column, a further one of the student's that has the same values. */
  private List<Integer> byValues(Rows expected, Rows actual) {
    List<Integer> positions = new ArrayList<>();
    for (int i = 0; i < expected.columns().size(); i++) {
      Rows column = expected.select(List.of(i));
      positions.add(
          IntStream.range(0, actual.columns().size())
              .filter(
                  own ->
                      !positions.contains(own)
                          && difference(column, actual.select(List.of(own))).isEmpty())
              .findFirst()
              .orElse(-1));
    }
    return positions;
  }

  private Difference difference(Rows expected, Rows actual) {
    Difference exact = TableMatch.values(expected, actual);
    if (exact.isEmpty() || exact.missing().size() != exact.extra().size()) {
      return exact;
    }
    List<List<@Nullable Object>> unpaired = Lists.newArrayList(exact.extra());
    Rows missing =
        exact
            .missing()
            .filter(
                row -> {
                  int partner =
                      Iterables.indexOf(
                          unpaired,
                          other ->
                              IntStream.range(0, row.size())
                                  .allMatch(i -> isNear(row.get(i), other.get(i))));
                  return partner < 0 || unpaired.remove(partner) == null;
                });
    Rows extra = new Rows(exact.extra().columns());
    unpaired.forEach(extra::add);
    return exact.withRemainder(missing, extra);
  }

  private boolean isNear(@Nullable Object expected, @Nullable Object actual) {
    if (Values.meets(expected, actual)) {
      return true;
    }
    if (!(expected instanceof Number one && actual instanceof Number other)
        || !Double.isFinite(one.doubleValue() + other.doubleValue())) {
      return false;
    }
    BigDecimal gap =
        new BigDecimal(one.toString()).subtract(new BigDecimal(other.toString())).abs();
    int decimals = Math.min(decimals(one), decimals(other));
    boolean isRounding =
        decimals(one) != decimals(other)
            && decimals >= FEWEST_DECIMALS
            && gap.compareTo(BigDecimal.valueOf(5, decimals + 1)) <= 0;
    return isRounding || gap.compareTo(tolerance) <= 0;
  }

  private static int decimals(Number number) {
    return number instanceof BigDecimal decimal
        ? decimal.scale()
        : number instanceof Long ? 0 : Integer.MAX_VALUE;
  }

  /** A Python tuple may be a column or a row. */
  private static Rows asOneRow(Rows column) {
    List<@Nullable Object> cells = Streams.stream(column).map(row -> row.get(0)).toList();
    return Rows.inferred(
        IntStream.range(0, cells.size()).mapToObj(i -> "_" + i).toList(), List.of(cells));
  }
}
