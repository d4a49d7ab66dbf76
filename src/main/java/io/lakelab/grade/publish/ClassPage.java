package io.lakelab.grade.publish;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.net.UrlEscapers;
import io.lakelab.grade.model.Feedback;
import io.lakelab.grade.model.Rubric;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.report.ResultGrid;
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
public record ClassPage(
    List<StudentGrade> marks, List<String> checks, List<String> changes, List<String> gradebook) {
  private static final int BANDS = 10;

  static ClassPage of(
      List<StudentGrade> marks, Rubric rubric, List<StudentGrade> earlier, List<String> gradebook) {
    Map<String, StudentGrade> before =
        earlier.stream()
            .collect(
                Collectors.toMap(
                    mark -> mark.student().name(), mark -> mark, (first, again) -> again));
    return new ClassPage(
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
                .map(StudentGrade.Mistake::name)
                .collect(ImmutableMultiset.toImmutableMultiset()))
        .entrySet()
        .asList();
  }

  /** Who is late, missing or without a grade. */
  public List<StudentGrade> needingAttention() {
    return marks.stream()
        .filter(
            mark ->
                mark.score() == null
                    || mark.student().late()
                    || !mark.reason().isEmpty()
                    || !mark.notes().isEmpty())
        .toList();
  }

  public ResultGrid grid() {
    return new ResultGrid(
        "Student",
        Stream.concat(Stream.of("Score"), checks.stream()).toList(),
        IntStream.range(0, marks.size())
            .mapToObj(
                i -> {
                  StudentGrade mark = marks.get(i);
                  Map<String, StudentGrade.Item> items =
                      Maps.uniqueIndex(mark.items(), StudentGrade.Item::name);
                  Stream<ResultGrid.Cell> cells =
                      checks.stream()
                          .map(items::get)
                          .map(
                              item ->
                                  item == null
                                      ? new ResultGrid.Cell(Status.NOT_RUN, "", "")
                                      : new ResultGrid.Cell(
                                          item.status(),
                                          item.status() == Status.NOT_RUN
                                              ? "review"
                                              : StudentGrade.text(item.earned()),
                                          ""));
                  return new ResultGrid.Row(
                      mark.student().name(),
                      Stream.concat(
                              Stream.of(
                                  new ResultGrid.Cell(
                                      Feedback.tone(mark), mark.brief(), "#check-" + i)),
                              cells)
                          .toList());
                })
            .toList());
  }

  public static String feedbackLink(StudentGrade mark) {
    return "feedback/"
        + UrlEscapers.urlPathSegmentEscaper().escape(mark.student().fileName())
        + ".html";
  }

  private static String change(StudentGrade old, StudentGrade now) {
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
