package io.lakelab.grade.score;

import com.google.common.io.Closer;
import io.lakelab.engine.Lake;
import io.lakelab.environment.LakeSeeder;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.grade.model.GradeStatus;
import io.lakelab.grade.model.Rubric;
import io.lakelab.grade.model.Student;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.grade.run.LeakedCredentials;
import io.lakelab.grade.run.SubmissionRunner;
import io.lakelab.grade.state.Execution;
import io.lakelab.grade.state.GradingState;
import io.lakelab.process.Workspace;
import io.lakelab.report.Json;
import io.lakelab.solution.SubmissionJudge;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a mark of an execution and the lake that it left, and keeps the mark. */
public final class ExecutionScorer {
  private final Rubric rubric;
  private final RubricScorer scorer;
  private final SubmissionRunner executions;
  private final GradingState state;
  private final Workspace workspace;

  public ExecutionScorer(
      Rubric rubric, SubmissionRunner executions, GradingState state, Workspace workspace) {
    this.rubric = rubric;
    this.scorer = new RubricScorer(rubric);
    this.executions = executions;
    this.state = state;
    this.workspace = workspace;
  }

  /** The mark that this rubric has already given this execution. */
  public Optional<StudentGrade> kept(Student student, Execution execution) {
    return state
        .scored(student)
        .filter(scored -> scored.basis().equals(basis(execution)))
        .map(scored -> scored.mark().of(student));
  }

  public StudentGrade mark(
      Student student, String submissionHash, Execution execution, LeakedCredentials keys) {
    StudentGrade mark = score(student, submissionHash);
    if (execution.starter()) {
      mark = mark.standing(GradeStatus.REVIEW, "This is the lab's starter, unchanged.");
    } else if (!execution.doubts().isEmpty() && mark.earned().compareTo(mark.maximum()) < 0) {
      String reason = String.join(" ", execution.doubts()) + " " + mark.reason();
      mark = mark.standing(GradeStatus.REVIEW, reason.strip());
    }
    mark =
        Json.rewritten(
                mark.withErrors(execution.errors()).withNotes(notes(execution)),
                StudentGrade.class,
                keys::maskData)
            .of(student);
    workspace.holdIfInterrupted();
    state.save(student, new GradingState.Scored(basis(execution), mark));
    return mark;
  }

  private List<String> notes(Execution execution) {
    List<String> notes =
        new ArrayList<>(execution.leftKeys() ? List.of(LeakedCredentials.NOTE) : List.of());
    if (execution.stop() != null) {
      notes.add(
          "Your code did not reach its end. %s%s. The checks show what it had done by then."
              .formatted(
                  execution.stop().reason(),
                  execution.timedOut()
                      ? " (%d s)".formatted(executions.timeout().toSeconds())
                      : ""));
    }
    if (!execution.unread().isEmpty()) {
      notes.add("Not run, or not understood: %s.".formatted(String.join("; ", execution.unread())));
    }
    notes.addAll(execution.notes());
    return notes;
  }

  private StudentGrade score(Student student, String submissionHash) {
    Path folder = state.lake(student);
    Path hidden = state.hiddenLake(student);
    try (Closer opened = Closer.create()) {
      Lake lake = open(folder, opened);
      // The code could have changed its upload to suit its table.
      LakeSeeder.upload(lake.endpoints(), rubric.lab());
      SubmissionJudge marking =
          executions
              .baseline()
              .map(baseline -> baseline.mark(lake, folder, () -> open(hidden, opened), hidden))
              .orElse(null);
      return scorer.score(student, submissionHash, lake, marking);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Lake open(Path folder, Closer opened) {
    Tenant tenant = executions.lakeIn(folder);
    opened.register(tenant::close);
    Lake lake = Lake.toLookAt(tenant, rubric.lab());
    opened.register(lake::close);
    return lake;
  }

  private String basis(Execution execution) {
    return execution.key() + " " + rubric.hash() + " " + rubric.lab().stepTimeout();
  }
}
