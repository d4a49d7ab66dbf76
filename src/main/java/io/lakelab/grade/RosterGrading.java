package io.lakelab.grade;

import com.google.common.collect.Lists;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.environment.existing.ExistingEnvironment;
import io.lakelab.environment.existing.Roster;
import io.lakelab.environment.existing.RosterEnvironments;
import io.lakelab.grade.model.GradeStatus;
import io.lakelab.grade.model.Rubric;
import io.lakelab.grade.model.Student;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.grade.score.RubricScorer;
import io.lakelab.grade.score.TableOwners;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.process.Parallel;
import io.lakelab.process.Workspace;
import io.lakelab.result.Failure;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Marks from the tables that students left in their own or a shared lakehouse, which is only read.
 */
final class RosterGrading implements GradeJob.Source {
  private final Rubric rubric;
  private final Roster roster;
  private final @Nullable Instant deadline;
  private final Workspace workspace;
  private final RubricScorer scorer;
  private final TableOwners owners;
  private final Map<String, String> versions = new ConcurrentSkipListMap<>();

  RosterGrading(Rubric rubric, Roster roster, @Nullable Instant deadline, Workspace workspace) {
    this.rubric = rubric;
    this.roster = roster;
    this.deadline = deadline;
    this.workspace = workspace;
    this.scorer = new RubricScorer(rubric);
    this.owners = new TableOwners(roster, rubric.lab());
  }

  @Override
  public List<Student> students() {
    return Lists.transform(roster.entries(), this::student);
  }

  @Override
  public List<StudentGrade> grade(List<Student> chosen, List<StudentGrade> outdated) {
    Roster rows = roster.only(entry -> chosen.contains(student(entry)));
    RosterEnvironments environments = new RosterEnvironments(rows, workspace);
    try (GradingProgress progress = new GradingProgress(workspace.terminal(), chosen.size())) {
      return Parallel.mapWithSecondTry(
          rows.entries(),
          environments.atOnce(),
          (entry, turn) -> {
            Optional<StudentGrade> mark = attempt(entry, environments, turn);
            mark.ifPresent(progress);
            return mark;
          });
    }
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

  private Optional<StudentGrade> attempt(
      Roster.Entry entry, RosterEnvironments environments, Parallel.Try turn) {
    try {
      return Optional.of(environments.in(entry, environment -> score(entry, environment)));
    } catch (RuntimeException e) {
      workspace.holdIfInterrupted();
      return turn == Parallel.Try.FIRST
          ? Optional.empty()
          : Optional.of(notGraded(student(entry), e));
    }
  }

  private StudentGrade score(Roster.Entry entry, ExistingEnvironment environment) {
    Student student = student(entry);
    Lab lab = rubric.lab();
    environment.prepare(Map.of(lab, Set.of(Need.SPARK)));
    environment.preflight(lab, Set.of(Need.SPARK));
    try (Lake lake = Lake.toLookAt(environment.endpoints(lab), lab)) {
      if (deadline != null) {
        lake.tableResolver().asOf(deadline);
      }
      lake.tableResolver().owning(table -> owners.doubt(entry, table).isEmpty());
      StudentGrade mark = scorer.score(student, "", lake, null);
      versions.putAll(environment.versions());
      Optional<String> doubt =
          lake.tableResolver().seen().stream()
              .flatMap(table -> owners.doubt(entry, table).stream())
              .findFirst();
      if (doubt.isPresent()) {
        // Without the checks, whose differences would show a classmate's rows.
        return StudentGrade.without(student, GradeStatus.REVIEW, doubt.get(), rubric, "");
      }
      return lake.tableResolver().sawLaterWork() ? mark.of(student.markedLate()) : mark;
    }
  }

  private StudentGrade notGraded(Student student, RuntimeException error) {
    Failure failure = Failure.from(error);
    String cause = failure.diagnosis() == null ? "" : " " + failure.diagnosis().cause();
    return StudentGrade.without(
        student, GradeStatus.NOT_GRADED, failure.message() + cause, rubric, "");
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
