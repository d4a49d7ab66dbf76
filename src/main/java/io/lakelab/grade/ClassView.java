package io.lakelab.grade;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.net.UrlEscapers;
import io.lakelab.report.Grid;
import io.lakelab.result.Status;
import io.lakelab.scenario.Scenario;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The class as its page shows it.
 *
 * @param changes each mark that is not what the last run gave
 * @param gradebook what was done to the gradebook
 */
public record ClassView(
    List<Mark> marks, List<String> checks, List<String> changes, List<String> gradebook) {
  private static final int BANDS = 10;

  static ClassView of(List<Mark> marks, Rubric rubric, List<Mark> earlier, List<String> gradebook) {
    Map<String, Mark> before =
        earlier.stream()
            .collect(
                Collectors.toMap(
                    mark -> mark.student().name(), mark -> mark, (first, again) -> again));
    return new ClassView(
        marks,
        rubric.checks().stream().map(Scenario::name).toList(),
        marks.stream()
            .flatMap(
                mark ->
                    Stream.ofNullable(before.get(mark.student().name()))
                        .filter(old -> !old.brief().equals(mark.brief()))
                        .map(old -> change(old, mark)))
            .toList(),
        gradebook);
  }

  /**
   * How many students have a score in each tenth of the maximum, and last, how many have it all.
   */
  public List<Long> distribution() {
    return IntStream.rangeClosed(0, BANDS)
        .mapToObj(
            band ->
                marks.stream()
                    .filter(
                        mark ->
                            mark.score() != null
                                && mark.score()
                                        .multiply(BigDecimal.valueOf(BANDS))
                                        .divide(mark.maximum(), 0, RoundingMode.DOWN)
                                        .intValue()
                                    == band)
                    .count())
        .toList();
  }

  public List<Multiset.Entry<String>> commonestMistakes() {
    return Multisets.copyHighestCountFirst(
            marks.stream()
                .flatMap(mark -> mark.mistakes().stream())
                .map(Mark.Mistake::name)
                .collect(ImmutableMultiset.toImmutableMultiset()))
        .entrySet()
        .asList();
  }

  /** Who is late, missing or without a grade. */
  public List<Mark> needingAttention() {
    return marks.stream()
        .filter(
            mark ->
                mark.score() == null
                    || mark.student().late()
                    || !mark.reason().isEmpty()
                    || !mark.notes().isEmpty())
        .toList();
  }

  public Grid grid() {
    return new Grid(
        "Student",
        Stream.concat(Stream.of("Score"), checks.stream()).toList(),
        IntStream.range(0, marks.size())
            .mapToObj(
                i -> {
                  Mark mark = marks.get(i);
                  Map<String, Mark.Item> items = Maps.uniqueIndex(mark.items(), Mark.Item::name);
                  Stream<Grid.Cell> cells =
                      checks.stream()
                          .map(items::get)
                          .map(
                              item ->
                                  item == null
                                      ? new Grid.Cell(Status.NOT_RUN, "", "")
                                      : new Grid.Cell(
                                          item.status(),
                                          item.status() == Status.NOT_RUN
                                              ? "review"
                                              : Mark.text(item.earned()),
                                          ""));
                  return new Grid.Row(
                      mark.student().name(),
                      Stream.concat(
                              Stream.of(
                                  new Grid.Cell(Feedback.tone(mark), mark.brief(), "#check-" + i)),
                              cells)
                          .toList());
                })
            .toList());
  }

  public static String feedbackLink(Mark mark) {
    return "feedback/"
        + UrlEscapers.urlPathSegmentEscaper().escape(mark.student().fileName())
        + ".html";
  }

  private static String change(Mark old, Mark now) {
    String cause =
        !old.override().equals(now.override())
            ? "the override changed"
            : !old.submissionHash().equals(now.submissionHash())
                ? "the submission changed"
                : !old.rubricHash().equals(now.rubricHash())
                    ? "the rubric changed"
                    : "graded again";
    return "%s: %s, was %s (%s)".formatted(now.student().name(), now.brief(), old.brief(), cause);
  }
}
