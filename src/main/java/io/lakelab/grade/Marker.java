package io.lakelab.grade;

import io.lakelab.engine.Lake;
import io.lakelab.environment.Stock;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.report.Json;
import io.lakelab.runtime.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a mark of an execution and the lake that it left, and keeps the mark. */
final class Marker {
  private final Rubric rubric;
  private final Scorer scorer;
  private final Executions executions;
  private final State state;
  private final Workspace workspace;

  Marker(Rubric rubric, Executions executions, State state, Workspace workspace) {
    this.rubric = rubric;
    this.scorer = new Scorer(rubric);
    this.executions = executions;
    this.state = state;
    this.workspace = workspace;
  }

  /** The mark that this rubric has already given this execution. */
  Optional<Mark> kept(Student student, Execution execution) {
    return state
        .scored(student)
        .filter(scored -> scored.basis().equals(basis(execution)))
        .map(scored -> scored.mark().of(student));
  }

  Mark mark(Submission submission, Execution execution, LeftKeys keys) {
    Mark mark = score(submission);
    List<String> notes =
        new ArrayList<>(keys.values().isEmpty() ? List.of() : List.of(LeftKeys.NOTE));
    if (execution.stop() != null) {
      notes.add(
          "Your code did not reach its end. %s%s. What it had done by then was graded."
              .formatted(
                  execution.stop().reason(),
                  execution.timedOut()
                      ? " (%d s)".formatted(executions.timeout().toSeconds())
                      : ""));
      mark =
          mark.standing(
              mark.standing(),
              mark.reason().isEmpty()
                  ? execution.stop().reason().lines().findFirst().orElse("") + "."
                  : mark.reason());
    }
    if (!execution.blocked().isEmpty() && mark.earned().compareTo(mark.maximum()) < 0) {
      mark =
          mark.standing(
              Standing.REVIEW,
              "The code may have failed only for what the sandbox lacks or blocks: "
                  + String.join("; ", execution.blocked()));
    }
    mark =
        Json.rewritten(mark.with(execution.errors(), notes), Mark.class, keys::maskData)
            .of(submission.student());
    workspace.holdIfInterrupted();
    state.save(submission.student(), new State.Scored(basis(execution), mark));
    return mark;
  }

  private Mark score(Submission submission) {
    try (Tenant tenant = executions.lakeOf(submission.student());
        Lake lake = Lake.toLookAt(tenant, rubric.lab())) {
      // The code could have changed its upload to suit its table.
      Stock.upload(tenant, rubric.lab());
      return scorer.score(submission.student(), submission.hash(), lake);
    }
  }

  private String basis(Execution execution) {
    return execution.key() + " " + rubric.hash();
  }
}
