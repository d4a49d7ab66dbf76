package io.lakelab.grade;

import com.google.common.collect.Lists;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.environment.existing.ExistingEnvironment;
import io.lakelab.environment.existing.Roster;
import io.lakelab.environment.existing.RosterRun;
import io.lakelab.lab.Lab;
import io.lakelab.lab.TextFile;
import io.lakelab.result.Failure;
import io.lakelab.runtime.Workspace;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Marks from the tables that students left in their own or a shared lakehouse, which is only read.
 */
final class LeftTables implements Grade.Source {
  private final Rubric rubric;
  private final Roster roster;
  private final @Nullable Instant deadline;
  private final Workspace workspace;
  private final Scorer scorer;
  private final Map<String, String> versions = new ConcurrentSkipListMap<>();

  LeftTables(Rubric rubric, Roster roster, @Nullable Instant deadline, Workspace workspace) {
    this.rubric = rubric;
    this.roster = roster;
    this.deadline = deadline;
    this.workspace = workspace;
    this.scorer = new Scorer(rubric);
  }

  @Override
  public List<Student> students() {
    return Lists.transform(roster.entries(), this::student);
  }

  @Override
  public List<Mark> grade(List<Student> chosen) {
    Progress progress = new Progress(workspace.terminal(), chosen.size());
    UnaryOperator<Mark> shown =
        mark -> {
          progress.accept(mark);
          return mark;
        };
    Roster part =
        new Roster(
            roster.environmentFile(),
            roster.sheet(),
            roster.entries().stream().filter(entry -> chosen.contains(student(entry))).toList());
    return RosterRun.each(
        part,
        workspace,
        (entry, environment) -> shown.apply(grade(student(entry), environment)),
        (entry, problem) -> shown.apply(notGraded(student(entry), problem)));
  }

  @Override
  public String environment() {
    return "the lakes of %s%s"
        .formatted(
            TextFile.show(roster.sheet().file()), deadline == null ? "" : " as of " + deadline);
  }

  @Override
  public Map<String, String> versions() {
    return versions;
  }

  private Mark grade(Student student, ExistingEnvironment environment) {
    try {
      return score(student, environment);
    } catch (RuntimeException first) {
      try {
        return score(student, environment);
      } catch (RuntimeException second) {
        workspace.holdIfInterrupted();
        return notGraded(student, second);
      }
    }
  }

  private Mark score(Student student, ExistingEnvironment environment) {
    Lab lab = rubric.lab();
    environment.prepare(Map.of(lab, Set.of(Need.SPARK)));
    environment.preflight(lab, Set.of(Need.SPARK));
    try (Lake lake = Lake.toLookAt(environment.site(lab), lab)) {
      if (deadline != null) {
        lake.lens().asOf(deadline);
      }
      Mark mark = scorer.score(student, "", lake);
      versions.putAll(environment.versions());
      return lake.lens().sawLaterWork() ? mark.of(student.markedLate()) : mark;
    }
  }

  private Mark notGraded(Student student, RuntimeException error) {
    Failure failure = Failure.from(error);
    return Mark.without(
        student,
        Standing.NOT_GRADED,
        failure.message() + (failure.diagnosis() == null ? "" : " " + failure.diagnosis().cause()),
        rubric,
        "");
  }

  private Student student(Roster.Entry entry) {
    return new Student(
        entry.name(),
        Stream.of("id", "email")
            .map(column -> roster.sheet().cell(entry.row(), column))
            .filter(id -> !id.isEmpty())
            .toList(),
        false);
  }
}
