package io.lakelab.grade;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.grade.intake.Submission;
import io.lakelab.grade.intake.SubmissionReader;
import io.lakelab.grade.model.Feedback;
import io.lakelab.grade.model.GradeStatus;
import io.lakelab.grade.model.Rubric;
import io.lakelab.grade.model.Student;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.grade.run.RunLimits;
import io.lakelab.grade.state.GradingState;
import io.lakelab.input.ClosestMatch;
import io.lakelab.input.TextFile;
import io.lakelab.input.YamlNode;
import io.lakelab.lab.Lab;
import io.lakelab.page.Task;
import io.lakelab.process.Workspace;
import io.lakelab.program.ProgramRuntime;
import io.lakelab.report.ReportFolder;
import io.lakelab.result.Check;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import io.lakelab.result.Status;
import io.lakelab.sandbox.Sandbox;
import io.lakelab.scenario.Scenario;
import io.lakelab.solution.Mutant;
import io.lakelab.solution.Solution;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Shows that a rubric is fair: right work gets everything, and each mistake loses what it should.
 */
public final class RubricSelfTest {
  /** How the check of a wrong solution that gets full marks is named. */
  public static final String SURVIVES = "Survives: ";

  private static final String RECORD = "mistakes.yaml";

  private final Rubric rubric;
  private final Workspace workspace;
  private final List<Submission> solutions;
  private final List<Submission> mistakes;
  private final Map<String, YamlNode> recorded;

  /**
   * Reads the lab's rubric, solutions and mistakes, and refuses them if they do not go together.
   */
  public RubricSelfTest(Lab lab, Workspace workspace) {
    this.rubric = Rubric.of(lab);
    this.workspace = workspace;
    this.solutions = new SubmissionReader(lab, workspace).shipped("solutions");
    this.mistakes = new SubmissionReader(lab, workspace).shipped("mistakes");
    Path file = lab.fixtures().folder().resolve(RECORD);
    this.recorded =
        Files.exists(file) || !mistakes.isEmpty() ? YamlNode.read(file).entries() : Map.of();
    List<String> names = mistakes.stream().map(mistake -> mistake.student().name()).toList();
    recorded.forEach(
        (name, entry) -> {
          loses(entry);
          if (!names.contains(name)) {
            throw entry.error(
                "There is no mistake \"%s\" in mistakes/.%s"
                    .formatted(name, ClosestMatch.hint(name, names)));
          }
        });
    for (String name : names) {
      if (!recorded.containsKey(name)) {
        throw LakelabException.badInput(
            "%s does not say what the mistake \"%s\" loses.".formatted(TextFile.show(file), name));
      }
    }
  }

  public List<Check> run(EmbeddedEnvironment environment, Sandbox sandbox) {
    Path folder = workspace.newScratch("self-test");
    int jobs = Math.min(4, Runtime.getRuntime().availableProcessors());
    RunLimits limits = new RunLimits(sandbox, jobs, rubric.lab().stepTimeout());
    BatchGrader grader =
        new BatchGrader(rubric, environment, workspace, new GradingState(folder), limits);

    ReportFolder.replace(folder.resolve("idle.py"), "pass\n");
    Submission idle =
        new Submission(
            Student.named("idle"), new TreeMap<>(Map.of("idle.py", folder.resolve("idle.py"))), "");
    List<Submission> right = under("solutions", solutions).toList();
    List<Submission> others = Stream.concat(under("mistakes", mistakes), Stream.of(idle)).toList();
    grader.prepare(Stream.concat(right.stream(), others.stream()).toList());
    grader.prepareBaseline();
    Consumer<StudentGrade> progress =
        mark -> workspace.terminal().status("  graded " + mark.student().name());
    List<StudentGrade> marks =
        new ArrayList<>(grader.gradeAll(right, ProgramRuntime.Author.SOLUTION, progress));
    marks.addAll(grader.gradeAll(others, ProgramRuntime.Author.STUDENT, progress));

    List<StudentGrade> wrong = new ArrayList<>(marks.subList(solutions.size(), marks.size() - 1));
    List<Check> checks = new ArrayList<>();
    if (solutions.isEmpty()) {
      checks.add(Check.unmet("The lab has a solution", "There is none in solutions/"));
    }
    for (StudentGrade mark : marks.subList(0, solutions.size())) {
      checks.add(expect(mark.student().name() + " gets full marks", mark, rubric.maximum(), ""));
    }

    for (int i = 0; i < wrong.size(); i++) {
      YamlNode entry = requireNonNull(recorded.get(mistakes.get(i).student().name()));
      String name = wrong.get(i).student().name() + " loses its recorded points";
      BigDecimal score = rubric.maximum().subtract(loses(entry));
      checks.add(expect(name, wrong.get(i), score, entry.at("named").text("")));
    }
    checks.add(
        expect(
            "An empty submission gets nothing", marks.get(marks.size() - 1), BigDecimal.ZERO, ""));
    for (Mutant mutant : mutants()) {
      workspace.terminal().status("  trying " + mutant.edit());
      StudentGrade mark = grader.grade(mutant);
      wrong.add(mark);
      checks.add(advice(mutant, mark));
    }
    rubric.checks().forEach(check -> checks.add(canFail(check, wrong)));
    return checks;
  }

  private List<Mutant> mutants() {
    Set<String> rules =
        rubric.checks().stream().map(check -> check.rule().name()).collect(Collectors.toSet());
    String steps = String.join("\n", rubric.steps());
    Predicate<Task> isChecked =
        task ->
            rules.contains(task.title())
                || steps.contains('"' + task.answer().orElse(task.title()) + '"');
    return Solution.of(rubric.lab())
        .map(solution -> Mutant.of(solution, isChecked))
        .orElse(List.of());
  }

  /**
   * A wrong solution that loses nothing may mean the same as the right one, so it fails nothing.
   */
  private static Check advice(Mutant mutant, StudentGrade mark) {
    return mark.earned().compareTo(mark.maximum()) < 0
        ? Check.passed("Wrong solutions", "Caught: " + mutant.edit())
        : Check.passed("Wrong solutions", SURVIVES + mutant.edit())
            .withReason(
                mutant.edit().matches("(?i).* becomes (asc|desc)( .*)?")
                    ? "If the order matters, end the answer's step with \", in the same order\"."
                    : "If the edit changes the meaning, add rows for which it matters, or a"
                        + " check.");
  }

  /** A mistake that loses everything shows nothing about a single check. */
  private Check canFail(Scenario check, List<StudentGrade> wrong) {
    String name = "Some mistake fails \"%s\"".formatted(check.name());
    boolean shown =
        wrong.stream()
            .filter(
                mark ->
                    mark.earned().signum() > 0
                        || rubric.checks().size() == 1
                        || rubric.lab().solution() != null)
            .flatMap(mark -> mark.items().stream())
            .anyMatch(item -> item.name().equals(check.name()) && item.status() == Status.FAILED);
    String otherwise =
        rubric.lab().solution() != null
            ? "No wrong solution fails this check, so nothing shows that it can fail. Put one that"
                + " does in mistakes/"
            : "No submission in mistakes/ that earns any points fails this check, so nothing shows"
                + " that it can fail";
    return shown
        ? Check.passed("", name)
        : Check.unmet(name, otherwise).withLocation(check.location());
  }

  private static Check expect(String name, StudentGrade mark, BigDecimal score, String mistake) {
    if (mark.score() == null || mark.score().compareTo(score) != 0) {
      Owner owner = mark.standing() == GradeStatus.NOT_GRADED ? Owner.ENVIRONMENT : Owner.LAB;
      String message =
          "Expected %s points. It got %s"
              .formatted(StudentGrade.text(score), Feedback.forAuthor(mark));
      return Check.failed("", name, Failure.of(owner, Exit.FAILED, message));
    }
    List<String> named = mark.mistakes().stream().map(StudentGrade.Mistake::name).toList();
    return mistake.isEmpty() || named.contains(mistake)
        ? Check.passed("", name)
        : Check.unmet(
            name,
            "Expected the feedback to name \"%s\", and it named %s".formatted(mistake, named));
  }

  @CanIgnoreReturnValue
  private static BigDecimal loses(YamlNode entry) {
    return new BigDecimal(
        entry
            .allow("loses", "named")
            .at("loses")
            .matching("\\d{1,6}(\\.\\d{1,2})?", "a number of points"));
  }

  private static Stream<Submission> under(String folder, List<Submission> submissions) {
    return submissions.stream()
        .map(
            submission -> submission.of(Student.named(folder + "/" + submission.student().name())));
  }
}
