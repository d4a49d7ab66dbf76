package io.lakelab.solution;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.engine.TableResolver;
import io.lakelab.history.RowSets;
import io.lakelab.input.ClosestMatch;
import io.lakelab.match.AnswerMatch;
import io.lakelab.match.ColumnMatch;
import io.lakelab.match.TableMatch;
import io.lakelab.program.Output;
import io.lakelab.result.LakelabException;
import io.lakelab.solution.Expected.Change;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import io.lakelab.work.State;
import io.lakelab.work.Subject;
import io.lakelab.work.Trace;
import io.lakelab.work.Work;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Judges a student's work on one set of data. */
final class Judge {
  private final Solution solution;
  private final Expected expected;
  private final Work work;
  private final Matching matching;
  private final FollowThrough followThrough;
  private final Consumer<FollowThrough> replays;
  private boolean replayed;

  /**
   * How one check came out.
   *
   * @param carried the task whose mistake a right result carries, or empty
   * @param given the student's rows, or none
   * @param strayRows the wrong rows that the task added to a table
   */
  record Verdict(
      AnswerMatch.Outcome outcome, String carried, List<Rows> given, Optional<Rows> strayRows) {
    Verdict(AnswerMatch.Outcome outcome, String carried, List<Rows> given) {
      this(outcome, carried, given, Optional.empty());
    }

    boolean holds() {
      return outcome instanceof AnswerMatch.Same;
    }

    static Verdict wrong(String why, @Nullable Difference difference, List<Rows> given) {
      return new Verdict(new AnswerMatch.Wrong(why, difference), "", given);
    }
  }

  Judge(
      Solution solution,
      Expected expected,
      Work work,
      Function<String, Set<String>> unstable,
      Consumer<FollowThrough> replays) {
    this.solution = solution;
    this.expected = expected;
    this.work = work;
    this.replays = replays;
    this.matching = new Matching(expected, work, unstable);
    this.followThrough = new FollowThrough(solution, expected, matching);
  }

  Map<String, TableResolver.Name> standIns() {
    return matching.tables().standIns();
  }

  Trace trace() {
    return work.trace();
  }

  Verdict table(Subject subject, int task) {
    Change change = change(subject, task);
    // The replay also settles which states the earlier tasks left.
    if (!matching.isRight(change)
        && expected.changes().stream()
                .filter(other -> !matching.isRight(other) || other.task() < change.task())
                .count()
            > 1) {
      mayFollow(Integer.MAX_VALUE);
    }
    State state = matching.stateOf(change).orElse(null);
    if (state == null) {
      return Verdict.wrong(missing(subject), null, List.of());
    }
    if (matching.isRight(change) || followThrough.explains(change)) {
      return new Verdict(
          new AnswerMatch.Same(), matching.isRight(change) ? "" : carried(), List.of(state.rows()));
    }
    Optional<Rows> own = followThrough.rowsOf(change);
    Difference difference = matching.compare(change, own.orElse(change.rows()), state);
    boolean untouched =
        difference.isEmpty()
            || matching.previous(change).flatMap(matching::stateOf).equals(Optional.of(state));
    String subjectAndPlace =
        subject
            + (untouched
                ? ", which nothing changed for this task"
                : state.place().isEmpty() ? "" : ", as written by " + state.place());
    String against = own.isPresent() ? ", against what follows from your own earlier tables" : "";
    String why =
        difference.isEmpty()
            ? "Nothing changed %s for this task.".formatted(subject)
            : subjectAndPlace + against + ": " + difference.summary();
    Rows wrong = difference.extra();
    Rows earlier =
        matching
            .previous(change)
            .flatMap(matching::stateOf)
            .flatMap(input -> Comparison.align(input.rows(), wrong.names()))
            .orElse(new Rows(wrong.columns()));
    return new Verdict(
        new AnswerMatch.Wrong(why, difference),
        "",
        List.of(state.rows()),
        Optional.of(RowSets.minus(wrong, earlier)));
  }

  /** What is wrong with the names and types that a task gave its table, in sentences. */
  List<String> columnFaults(String table, int task) {
    Change change = change(Subject.of(table), task);
    Verdict rows = table(change.subject(), task);
    if (rows.given().isEmpty()) {
      return List.of(missing(change.subject()));
    }
    Optional<Change> previous = matching.previous(change);
    ColumnMatch match =
        new ColumnMatch(
            previous.map(Change::rows),
            previous.flatMap(matching::stateOf).map(State::rows),
            expected.columnsOf(table),
            laterColumns(change));
    List<String> faults = match.faults(change.rows(), change.rows(), rows.given().get(0));
    return faults.isEmpty() || !mayFollow(change.task())
        ? faults
        : match.faults(
            change.rows(), followThrough.rowsOf(change).orElse(change.rows()), rows.given().get(0));
  }

  Verdict answer(String question, AnswerMatch match) {
    Expected.Answer wanted = expected.answers().get(question);
    if (wanted == null) {
      throw LakelabException.badInput(
          "The solution gives no answer to \"%s\".%s"
              .formatted(question, ClosestMatch.hint(question, expected.answers().keySet())));
    }
    List<Output.Answer> given = work.trace().answersTo(question);
    if (given.isEmpty()) {
      return Verdict.wrong(unanswered(question), null, List.of());
    }
    List<Rows> rows = Lists.transform(given, Output.Answer::rows);
    AnswerMatch.Outcome outcome = match.best(wanted.given(), given);
    List<Output.Answer> worked = given.stream().filter(Output.Answer::readsData).toList();
    if (!(outcome instanceof AnswerMatch.Same)
        && !worked.isEmpty()
        && mayFollow(
            solution.tasks().get(wanted.task()).checks().isEmpty()
                ? wanted.task() + 1
                : Integer.MAX_VALUE)) {
      AnswerMatch.Outcome own =
          followThrough
              .answerTo(question)
              .map(answer -> match.best(answer, worked))
              .orElse(outcome);
      if (!(own instanceof AnswerMatch.Wrong)) {
        return new Verdict(own, carried(), rows);
      }
    }
    return outcome instanceof AnswerMatch.Wrong wrong
        ? Verdict.wrong(
            "The answer to %s: %s".formatted(question, wrong.why()), wrong.difference(), rows)
        : new Verdict(outcome, "", rows);
  }

  /** Replays the solution, once, if the student's tables departed from it before a task. */
  @CanIgnoreReturnValue
  private boolean mayFollow(int task) {
    if (followThrough.firstDeparture().filter(first -> first.task() < task).isEmpty()) {
      return false;
    }
    if (!replayed) {
      replays.accept(followThrough);
      replayed = true;
    }
    return true;
  }

  private String carried() {
    return solution.tasks().get(followThrough.firstDeparture().orElseThrow().task()).title();
  }

  private Change change(Subject subject, int task) {
    return expected
        .after(task, subject)
        .orElseThrow(
            () ->
                LakelabException.badInput(
                    "The solution has no %s after \"%s\"."
                        .formatted(subject, solution.tasks().get(task).title())));
  }

  private Set<String> laterColumns(Change change) {
    return expected.changesOf(change.subject()).stream()
        .filter(other -> other.task() >= change.task())
        .flatMap(other -> other.rows().names().stream())
        .map(TableMatch::lower)
        .collect(Collectors.toSet());
  }

  private String missing(Subject subject) {
    return matching.tables().has(Subject.of(subject.table()))
        ? "%s has no tag or branch %s.".formatted(subject.table(), subject.ref())
        : "There is no table %s.".formatted(subject.table());
  }

  private static String unanswered(String question) {
    return question.matches("Q\\d+[a-z]?")
        ? "No answer to %s was found. Show it under a heading or a comment that starts with %1$s, or name it %2$s."
            .formatted(question, TableMatch.lower(question))
        : "There is no result for %s.".formatted(question);
  }
}
