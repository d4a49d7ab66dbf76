package io.lakelab.grade;

import com.google.common.collect.Lists;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.process.Parallel;
import io.lakelab.process.Workspace;
import io.lakelab.program.Programs;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Status;
import io.lakelab.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Marks from running what students handed in, once the lab's own solution has shown that it can be
 * done.
 */
final class SubmittedCode implements Grade.Source {
  static final Student SOLUTION = Student.named("/the lab's own solution");

  private final Rubric rubric;
  private final Grade.Running running;
  private final boolean afresh;
  private final Workspace workspace;
  private final List<Submission> submissions;
  private final Submission solution;
  private final EmbeddedEnvironment environment;
  private final State state;
  private final Bench bench;

  SubmittedCode(
      Rubric rubric,
      Path path,
      Grade.Running running,
      Grade.Options options,
      Workspace workspace,
      State state,
      Grade.Enrolment enrolment) {
    Lab lab = rubric.lab();
    this.rubric = rubric;
    this.running = running;
    this.afresh = options.only() != null;
    this.workspace = workspace;
    this.submissions =
        enrolment.groups().share(new Inbox(lab, workspace).read(path)).stream()
            .map(submission -> submission.of(enrolment.identity().apply(submission.student())))
            .toList();
    this.solution =
        new Inbox(lab, workspace)
            .shipped("solutions").stream()
                .min(Comparator.comparing(shipped -> !shipped.student().name().equals("reference")))
                .map(shipped -> shipped.of(SOLUTION))
                .orElseThrow(
                    () ->
                        LakelabException.badInput(
                            "%s has no solution in %s. One must get full marks before anybody is graded."
                                .formatted(
                                    lab.name(),
                                    TextFile.show(lab.fixtures().folder().resolve("solutions")))));
    Sandbox sandbox =
        running.trusted()
            ? Sandbox.trusted(workspace)
            : Sandbox.hiding(workspace, lab.folder(), lab.fixtures().folder(), path, options.out());

    this.environment = new EmbeddedEnvironment(workspace);
    this.state = state;
    this.bench =
        new Bench(
            rubric,
            environment,
            workspace,
            state,
            new Bench.Limits(sandbox, running.jobs(), running.timeout()));
  }

  @Override
  public List<Student> students() {
    return Lists.transform(submissions, Submission::student);
  }

  @Override
  public List<Mark> grade(List<Student> chosen, List<Mark> outdated) {
    List<Mark> rescorable = outdated.stream().filter(bench::canRescore).toList();
    List<Submission> batch =
        submissions.stream().filter(submission -> chosen.contains(submission.student())).toList();
    if (afresh) {
      chosen.forEach(state::forget);
    }
    if (batch.stream().anyMatch(bench::needsExecution)) {
      state.forget(solution.student());
    }
    if (!rescorable.isEmpty() || batch.stream().anyMatch(bench::needsWork)) {
      bench.prepare(Stream.concat(Stream.of(solution), batch.stream()).toList());
      proveSolution();
    }
    int before = bench.executions();
    List<Mark> marks =
        bench.gradeAll(
            batch, Programs.Author.STUDENT, new Progress(workspace.terminal(), batch.size()));
    workspace
        .terminal()
        .line(
            "Code was run %d times for %d submissions."
                .formatted(bench.executions() - before, batch.size()));
    return Stream.concat(
            marks.stream(), Parallel.map(rescorable, running.jobs(), bench::rescore).stream())
        .toList();
  }

  @Override
  public String environment() {
    return environment.description()
        + (running.trusted() ? ", without a sandbox" : ", in a sandbox");
  }

  @Override
  public Map<String, String> versions() {
    return environment.versions(rubric.lab());
  }

  private void proveSolution() {
    workspace.terminal().status("Checking the lab's own solution");
    Mark mark = bench.gradeAll(List.of(solution), Programs.Author.SOLUTION, unused -> {}).get(0);
    if (Feedback.tone(mark) != Status.PASSED) {
      String message = "The lab's own solution got " + Feedback.forAuthor(mark);
      throw mark.standing() == Standing.NOT_GRADED
          ? LakelabException.unreachable(message)
          : LakelabException.unmet(message);
    }
  }
}
