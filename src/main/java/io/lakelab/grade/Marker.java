package io.lakelab.grade;

import io.lakelab.engine.Lake;
import io.lakelab.environment.LakeSeeder;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.process.Workspace;
import io.lakelab.report.Json;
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

  Mark mark(Student student, String submissionHash, Execution execution, LeftKeys keys) {
    Mark mark = score(student, submissionHash);
    if (execution.starter()) {
      mark = mark.standing(Standing.REVIEW, "This is the lab's starter, unchanged.");
    } else if (!execution.doubts().isEmpty() && mark.earned().compareTo(mark.maximum()) < 0) {
      mark =
          mark.standing(
              Standing.REVIEW,
              (String.join(" ", execution.doubts()) + " " + mark.reason()).strip());
    }
    mark =
        Json.rewritten(mark.with(execution.errors(), notes(execution)), Mark.class, keys::maskData)
            .of(student);
    workspace.holdIfInterrupted();
    state.save(student, new State.Scored(basis(execution), mark));
    return mark;
  }

  private List<String> notes(Execution execution) {
    List<String> notes = new ArrayList<>(execution.leftKeys() ? List.of(LeftKeys.NOTE) : List.of());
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
    return notes;
  }

  private Mark score(Student student, String submissionHash) {
    try (Tenant tenant = executions.lakeOf(student);
        Lake lake = Lake.toLookAt(tenant, rubric.lab())) {
      // The code could have changed its upload to suit its table.
      LakeSeeder.upload(tenant, rubric.lab());
      return scorer.score(student, submissionHash, lake);
    }
  }

  private String basis(Execution execution) {
    return execution.key() + " " + rubric.hash() + " " + rubric.lab().stepTimeout();
  }
}
