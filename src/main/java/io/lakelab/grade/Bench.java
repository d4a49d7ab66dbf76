package io.lakelab.grade;

import io.lakelab.engine.Need;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.lab.Lab;
import io.lakelab.process.Parallel;
import io.lakelab.process.Workspace;
import io.lakelab.program.Cell;
import io.lakelab.program.Programs;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.sandbox.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/**
 * Takes submissions to their marks, doing only the work that has not been kept from an earlier run.
 */
final class Bench {
  private final Rubric rubric;
  private final Lab lab;
  private final Workspace workspace;
  private final EmbeddedEnvironment environment;
  private final State state;
  private final int jobs;
  private final Executions executions;
  private final Marker marker;

  /** Where code runs, how many submissions at a time, and for how long each. */
  record Limits(Sandbox sandbox, int jobs, Duration timeout) {}

  private enum Try {
    FIRST,
    LAST
  }

  Bench(
      Rubric rubric,
      EmbeddedEnvironment environment,
      Workspace workspace,
      State state,
      Limits limits) {
    this.rubric = rubric;
    this.lab = rubric.lab();
    this.workspace = workspace;
    this.environment = environment;
    this.state = state;
    this.jobs = limits.jobs();
    this.executions = new Executions(lab, environment, workspace, state, limits);
    this.marker = new Marker(rubric, executions, state, workspace);
  }

  /** How many submissions have had their code run. */
  int executions() {
    return executions.count();
  }

  /** Whether grading this would run its code. */
  boolean needsExecution(Submission submission) {
    return hand(submission).isPresent()
        && usable(submission.student(), submission.hash()).isEmpty();
  }

  /** Whether its mark would have to be worked out, by running its code or from its kept lake. */
  boolean needsWork(Submission submission) {
    return hand(submission).isPresent()
        && executions
            .kept(submission.student(), submission.hash())
            .flatMap(execution -> marker.kept(submission.student(), execution))
            .isEmpty();
  }

  /** Whether a mark that another rubric gave can be given anew without the submission. */
  boolean canRescore(Mark earlier) {
    return usable(earlier.student(), earlier.submissionHash()).isPresent();
  }

  Mark rescore(Mark earlier) {
    Student student = earlier.student();
    try {
      return mark(
          student,
          earlier.submissionHash(),
          usable(student, earlier.submissionHash()).orElseThrow(),
          new LeftKeys(List.of()));
    } catch (LakelabException fault) {
      workspace.holdIfInterrupted();
      return earlier;
    }
  }

  /** A kept execution that has its mark, or a lake that is whole enough to give one. */
  private Optional<Execution> usable(Student student, String submissionHash) {
    return executions
        .kept(student, submissionHash)
        .filter(
            execution ->
                marker.kept(student, execution).isPresent()
                    || executions.isWhole(student, execution));
  }

  private Mark mark(Student student, String submissionHash, Execution execution, LeftKeys keys) {
    return marker
        .kept(student, execution)
        .orElseGet(() -> marker.mark(student, submissionHash, execution, keys));
  }

  /** Starts what these submissions need, so that none of them waits for it. */
  void prepare(List<Submission> submissions) {
    boolean trino =
        submissions.stream()
            .filter(this::needsExecution)
            .flatMap(submission -> hand(submission).stream())
            .flatMap(hand -> hand.cells().stream())
            .anyMatch(cell -> cell.kind() == Cell.Kind.TRINO_SQL);
    environment.prepare(Map.of(lab, trino ? Set.of(Need.SPARK, Need.TRINO) : Set.of(Need.SPARK)));
  }

  /** The marks, in order. A time-out or a fault of the environment is tried once more, alone. */
  List<Mark> gradeAll(
      List<Submission> submissions, Programs.Author author, Consumer<Mark> progress) {
    // One more thread than may run code, so that no core idles while a lake is scored.
    List<Optional<Mark>> first =
        Parallel.map(
            submissions,
            jobs + 1,
            submission -> {
              Optional<Mark> mark = attempt(submission, author, Try.FIRST);
              mark.ifPresent(progress);
              return mark;
            });
    return IntStream.range(0, submissions.size())
        .mapToObj(
            i ->
                first
                    .get(i)
                    .orElseGet(
                        () -> {
                          Mark mark = attempt(submissions.get(i), author, Try.LAST).orElseThrow();
                          progress.accept(mark);
                          return mark;
                        }))
        .toList();
  }

  private Optional<Mark> attempt(Submission submission, Programs.Author author, Try turn) {
    workspace.holdIfInterrupted();
    Student student = submission.student();
    try {
      Hand hand = Hand.of(lab, submission);
      return usable(student, submission.hash())
          .or(() -> execute(submission, hand, author, turn))
          .map(
              execution -> mark(student, submission.hash(), execution, LeftKeys.in(hand.source())));

    } catch (Hand.Unfit unfit) {
      return Optional.of(
          Mark.without(
              student,
              unfit.standing(),
              String.valueOf(unfit.getMessage()),
              rubric,
              submission.hash()));
    } catch (RuntimeException e) {
      workspace.holdIfInterrupted();
      LoggerFactory.getLogger(Bench.class).warn("Could not grade a submission", e);
      Failure failure = Failure.from(e);
      return turn == Try.FIRST
          ? Optional.empty()
          : Optional.of(
              Mark.without(
                  student,
                  Standing.NOT_GRADED,
                  "A fault of %s, and not known to be the student's: %s"
                      .formatted(failure.owner().label(), failure.message()),
                  rubric,
                  submission.hash()));
    }
  }

  /** Only a second try can tell the student's own fault from a busy or failing machine's. */
  private Optional<Execution> execute(
      Submission submission, Hand hand, Programs.Author author, Try turn) {
    Execution execution = executions.run(submission, hand, author);
    workspace.holdIfInterrupted();
    Optional<Failure> fault = execution.faultOfServers();
    if (turn == Try.FIRST && execution.mayBeBadLuck()) {
      return Optional.empty();
    }
    if (fault.isPresent()) {
      throw new LakelabException(fault.get());
    }
    state.save(submission.student(), execution);
    return Optional.of(execution);
  }

  private Optional<Hand> hand(Submission submission) {
    try {
      return Optional.of(Hand.of(lab, submission));
    } catch (Hand.Unfit unfit) {
      return Optional.empty();
    }
  }
}
