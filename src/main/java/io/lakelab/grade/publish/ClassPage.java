package io.lakelab.grade.publish;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.net.UrlEscapers;
import com.google.common.primitives.Longs;
import io.lakelab.grade.model.Feedback;
import io.lakelab.grade.model.Rubric;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.report.ResultGrid;
import io.lakelab.result.Status;
import io.lakelab.scenario.Scenario;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    Map<String, StudentGrade> before = new HashMap<>();
    earlier.forEach(mark -> before.put(mark.student().name(), mark));
    List<String> changes = new ArrayList<>();
    for (StudentGrade mark : marks) {
      StudentGrade old = before.get(mark.student().name());
      if (old != null && !old.brief().equals(mark.brief())) {
        changes.add(change(old, mark));
      }
    }
    return new ClassPage(
        marks, Lists.transform(rubric.checks(), Scenario::name), changes, gradebook);
  }

  /**
   * How many students have a score in each tenth of the maximum, and last, how many have it all.
   */
  public List<Long> distribution() {
    long[] counts = new long[BANDS + 1];
    for (StudentGrade mark : marks) {
      if (mark.score() != null) {
        BigDecimal tenths = mark.score().multiply(BigDecimal.valueOf(BANDS));
        counts[tenths.divideToIntegralValue(mark.maximum()).intValue()]++;
      }
    }
    return Longs.asList(counts);
  }

  public List<Multiset.Entry<String>> commonestMistakes() {
    Multiset<String> names = LinkedHashMultiset.create();
    marks.forEach(mark -> mark.mistakes().forEach(mistake -> names.add(mistake.name())));
    return Multisets.copyHighestCountFirst(names).entrySet().asList();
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
        IntStream.range(0, marks.size()).mapToObj(this::row).toList());
  }

  private ResultGrid.Row row(int position) {
    StudentGrade mark = marks.get(position);
    Map<String, StudentGrade.Item> items = Maps.uniqueIndex(mark.items(), StudentGrade.Item::name);
    List<ResultGrid.Cell> cells = new ArrayList<>();
    cells.add(new ResultGrid.Cell(Feedback.tone(mark), mark.brief(), "#check-" + position));
    checks.forEach(check -> cells.add(cell(items.get(check))));
    return new ResultGrid.Row(mark.student().name(), cells);
  }

  private static ResultGrid.Cell cell(StudentGrade.@Nullable Item item) {
    return item == null
        ? ResultGrid.Cell.EMPTY
        : new ResultGrid.Cell(
            item.status(),
            item.status() == Status.NOT_RUN ? "review" : StudentGrade.text(item.earned()),
            "");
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
