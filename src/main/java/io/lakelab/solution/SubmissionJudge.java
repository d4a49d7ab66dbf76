package io.lakelab.solution;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.history.RowSets;
import io.lakelab.lab.SolutionSettings;
import io.lakelab.match.AnswerMatch;
import io.lakelab.program.Output;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import io.lakelab.table.Comparison;
import io.lakelab.table.Mismatch;
import io.lakelab.table.Rows;
import io.lakelab.table.VisibleText;
import io.lakelab.trace.TableRef;
import io.lakelab.trace.Trace;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One student's work against the solution's, on the data that they have and on hidden data. Of the
 * hidden run they learn only which checks failed.
 */
public final class SubmissionJudge {
  private final Solution solution;
  private final SolutionSettings settings;
  private final DataSetJudge visible;
  private final Supplier<Optional<DataSetJudge>> hidden;

  /**
   * A marking by two judges.
   *
   * @param hidden gives nothing if the code did not get through the hidden data
   */
  SubmissionJudge(
      Solution solution,
      SolutionSettings settings,
      DataSetJudge visible,
      Supplier<Optional<DataSetJudge>> hidden) {
    this.solution = solution;
    this.settings = settings;
    this.visible = visible;
    this.hidden = Suppliers.memoize(hidden::get);
  }

  /**
   * Throws unless the subject is as the solution leaves it. Returns a note for the student, or
   * empty text.
   */
  public String table(TableRef subject, String task) {
    return judge(
        "%s after \"%s\"".formatted(subject, task),
        judge -> judge.table(subject, solution.indexOf(task)));
  }

  /** The same for an answer. */
  public String answer(String question, boolean inOrder, BigDecimal tolerance) {
    AnswerMatch match = new AnswerMatch(inOrder, tolerance, settings.unstableIn(question));
    return judge("The answer to " + question, judge -> judge.answer(question, match));
  }

  public void columns(String table, String task) {
    List<String> faults = visible.columnFaults(table, solution.indexOf(task));
    if (!faults.isEmpty()) {
      throw LakelabException.unmet(VisibleText.visible(String.join(" ", faults)));
    }
  }

  /** Spark's plans for what was given as an answer. */
  public List<String> plansOf(String question) {
    return visible.trace().answersTo(question).stream()
        .map(Output.Answer::plan)
        .filter(plan -> !plan.isEmpty())
        .toList();
  }

  private String judge(String result, Function<DataSetJudge, DataSetJudge.Verdict> check) {
    DataSetJudge.Verdict first = check.apply(visible);
    if (first.outcome() instanceof AnswerMatch.Wrong wrong) {
      Mismatch rows = wrong.difference() == null ? null : wrong.difference().mismatchByKey();
      throw new LakelabException(
          new Failure(Owner.LAB, Exit.FAILED, wrong.why(), rows, null, List.of()));
    }
    if (first.outcome() instanceof AnswerMatch.Unclear unclear) {
      throw new NotCheckableException(result + " " + unclear.why());
    }
    if (settings.hiddenData() != SolutionSettings.HiddenData.NONE) {
      confirm(result, first, check);
    }
    return first.carried().isEmpty()
        ? ""
        : "Right for your own tables, which carry a mistake from \"%s\"".formatted(first.carried());
  }

  private void confirm(
      String result,
      DataSetJudge.Verdict first,
      Function<DataSetJudge, DataSetJudge.Verdict> check) {
    DataSetJudge judge =
        hidden
            .get()
            .orElseThrow(
                () -> new NotCheckableException("The code did not get through the hidden data"));
    DataSetJudge.Verdict second = check.apply(judge);
    if (second.holds()) {
      return;
    }
    boolean raised = failures(judge) > failures(visible);
    if (!(raised && second.given().isEmpty()) && isTypedIn(first, second, judge)) {
      throw LakelabException.unmet(
          "The result did not follow from the data: it is right for the data that you have, and"
              + " stayed the same when the code ran on other data.");
    }
    if (raised) {
      throw new NotCheckableException("The code raised an error on the hidden data alone");
    }
    if (settings.hiddenData() == SolutionSettings.HiddenData.SUPPLIED
        && second.outcome() instanceof AnswerMatch.Wrong) {
      throw LakelabException.unmet(
          "The result is right for the data that you have, and wrong when the code runs on other"
              + " data.");
    }
    throw new NotCheckableException(
        result + " is right on the lab's data, and not on the hidden data");
  }

  /** Whether the result stayed the same, or the same wrong rows were added to a table. */
  private static boolean isTypedIn(
      DataSetJudge.Verdict first, DataSetJudge.Verdict second, DataSetJudge judge) {
    // A result without a label is not among the second verdict's, where it is wrong.
    List<Rows> again =
        second.given().isEmpty()
            ? Lists.transform(judge.trace().answers(), Output.Answer::rows)
            : second.given();
    return first.given().stream()
        .allMatch(
            before ->
                again.stream().anyMatch(after -> Comparison.EXACT.compare(before, after).isEmpty())
                    || second
                        .strayRows()
                        .filter(
                            stray ->
                                Comparison.align(before, stray.names())
                                    .filter(own -> !RowSets.common(stray, own).isEmpty())
                                    .isPresent())
                        .isPresent());
  }

  private static long failures(DataSetJudge judge) {
    return judge.trace().steps().stream().filter(Trace.Step::failed).count();
  }
}
