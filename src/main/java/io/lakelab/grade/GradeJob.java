package io.lakelab.grade;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.lakelab.environment.existing.Roster;
import io.lakelab.grade.intake.Groups;
import io.lakelab.grade.model.GradeStatus;
import io.lakelab.grade.model.Rubric;
import io.lakelab.grade.model.Student;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.grade.publish.Gradebook;
import io.lakelab.grade.publish.Publisher;
import io.lakelab.grade.score.Overrides;
import io.lakelab.grade.state.ClassList;
import io.lakelab.grade.state.GradingState;
import io.lakelab.input.ClosestMatch;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.report.ReportFolder;
import io.lakelab.result.Check;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Results;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Grades a class, from submitted code or from the tables that students left in a lakehouse. */
public final class GradeJob {
  private final Rubric rubric;
  private final Options options;
  private final Terminal terminal;
  private final Instant started = Instant.now();

  /**
   * What both kinds of grading take.
   *
   * @param only the one student to grade afresh, while the others keep their marks
   * @param column the title of the gradebook's column
   * @param outOf that column's maximum, where the gradebook gives none
   * @param groups a list of who is in which group
   */
  public record Options(
      @Nullable String only,
      @Nullable Path gradebook,
      @Nullable String column,
      @Nullable BigDecimal outOf,
      @Nullable Path groups,
      @Nullable Path overrides,
      Path out) {}

  /** How submitted code is run. */
  public record Running(int jobs, Duration timeout, boolean trusted) {}

  /** Says whose each submission is, in the class's own terms. */
  record Enrolment(Groups groups, UnaryOperator<Student> identity) {}

  /** One way of coming by marks. */
  interface Source {
    List<Student> students();

    /** The marks of the chosen, then those of these earlier marks that could be given anew. */
    List<StudentGrade> grade(List<Student> chosen, List<StudentGrade> outdated);

    String environment();

    Map<String, String> versions();
  }

  public GradeJob(Lab lab, Options options, Terminal terminal) {
    this.rubric = Rubric.of(lab);
    this.options = options;
    this.terminal = terminal;
  }

  public Results submissions(Path path, Running running) {
    if (options.out().toAbsolutePath().normalize().startsWith(path.toAbsolutePath().normalize())) {
      throw LakelabException.badInput(
          "The report would be written among the submissions, and be graded as one. Choose another"
              + " --out.");
    }
    return run(
        (workspace, state, enrolment) ->
            new SubmissionGrading(rubric, path, running, options, workspace, state, enrolment));
  }

  public Results roster(Roster roster, @Nullable Instant deadline) {
    return run(
        (workspace, state, enrolment) -> new RosterGrading(rubric, roster, deadline, workspace));
  }

  private interface Opening {
    Source open(Workspace workspace, GradingState state, Enrolment enrolment);
  }

  private Results run(Opening sources) {
    try (ReportFolder output = claim();
        Workspace workspace = output.workspace(terminal)) {
      GradingState state =
          new GradingState(output.folder().resolve("state").resolve(rubric.lab().name()));
      ClassInputs inputs = new ClassInputs(options, rubric.lab(), state);
      Overrides overrides = Overrides.read(inputs.overrides(), rubric);
      Publisher publisher = Publisher.into(output, rubric, terminal);
      ClassList members = new ClassList(state, output.folder().resolve(Publisher.MARKS));
      Source source =
          sources.open(workspace, state, new Enrolment(inputs.groups(), members::identify));
      overrides.requireAmong(knownNames(source.students(), members, inputs));
      List<Student> chosen = chosen(source.students());
      inputs.remember();
      try {
        source.grade(chosen, outdated(members, chosen)).forEach(members::enrol);
      } catch (LakelabException problem) {
        Check unproven =
            Check.failed(
                "Nobody was graded",
                "The lab's own solution must get full marks",
                problem.failure());
        return output.conclude(results(source, List.of(unproven)));
      }
      members.dismiss(
          mark ->
              (inputs.gradebook().isPresent() && ClassList.isAbsent(mark))
                  || inputs.groups().membersOf(mark.student()).stream()
                      .anyMatch(member -> !member.name().equals(mark.student().name())));
      List<StudentGrade> marks = settle(members.marks(), inputs, overrides);
      // A group's name gives way to its members', and an absent student's to that of their file.
      overrides.requireAmong(
          marks.stream().map(mark -> mark.student().name()).collect(Collectors.toSet()));
      if (options.gradebook() == null && inputs.gradebook().isPresent()) {
        terminal.line(
            "The gradebook is the export that you gave earlier. If you have entered grades since,"
                + " give a new one with --gradebook before you import.");
      }
      return publisher.publish(
          results(source, Lists.transform(marks, Publisher::check)),
          marks,
          members.published(),
          inputs.gradebook(),
          state);
    }
  }

  private ReportFolder claim() {
    Set<Path> inputs = Stream.ofNullable(options.overrides()).collect(Collectors.toSet());
    String taken =
        "Another run is grading into %s. Wait for it, or choose another --out."
            .formatted(TextFile.show(options.out()));
    return ReportFolder.claim(options.out(), inputs)
        .orElseThrow(() -> LakelabException.badInput(taken));
  }

  private static Set<String> knownNames(
      List<Student> students, ClassList members, ClassInputs inputs) {
    return Streams.concat(
            students.stream(),
            inputs.gradebook().stream().flatMap(sheet -> sheet.absentFrom(students).stream()),
            Stream.concat(members.marks().stream(), members.published().stream())
                .map(StudentGrade::student))
        .map(Student::name)
        .collect(Collectors.toSet());
  }

  /** The marks of the rest of the class that another rubric gave. */
  private List<StudentGrade> outdated(ClassList members, List<Student> chosen) {
    Set<String> names = chosen.stream().map(Student::name).collect(Collectors.toSet());
    return members.marks().stream()
        .filter(
            mark ->
                !names.contains(mark.student().name()) && !mark.rubricHash().equals(rubric.hash()))
        .toList();
  }

  /**
   * The class's final marks: with those who are absent, the overrides, and what the gradebook
   * knows.
   */
  private List<StudentGrade> settle(
      List<StudentGrade> marks, ClassInputs inputs, Overrides overrides) {
    List<StudentGrade> all =
        Stream.concat(
                marks.stream().map(this::current),
                inputs.gradebook().stream().flatMap(sheet -> absent(sheet, marks)))
            .map(overrides::applyTo)
            .sorted(Comparator.comparing(mark -> mark.student().name()))
            .toList();
    return inputs.gradebook().map(sheet -> sheet.reconcile(all)).orElse(all);
  }

  /** One class is never marked by two rubrics. */
  private StudentGrade current(StudentGrade mark) {
    if (mark.rubricHash().equals(rubric.hash())) {
      return mark;
    }
    StudentGrade bare =
        StudentGrade.without(
            mark.student(), mark.standing(), mark.reason(), rubric, mark.submissionHash());
    String outdated =
        "An earlier rubric gave %s. Grade this student's work again.".formatted(mark.brief());
    return mark.items().isEmpty() ? bare : bare.standing(GradeStatus.REVIEW, outdated);
  }

  private Stream<StudentGrade> absent(Gradebook gradebook, List<StudentGrade> marks) {
    List<Student> present = Lists.transform(marks, StudentGrade::student);
    List<Student> absent = gradebook.absentFrom(present);
    List<Student> groups = gradebook.namedLikeGroups(present);
    // Each group would have someone besides the member who sent its files.
    boolean byGroups = !groups.isEmpty() && absent.size() >= groups.size();
    GradeStatus standing = byGroups ? GradeStatus.REVIEW : GradeStatus.MISSING;
    String reason =
        byGroups
            ? "Nothing has this student's name, and \"%s\" may be a group. Say with --groups who is in which."
                .formatted(groups.get(0).name())
            : "Nothing was handed in.";
    return absent.stream()
        .map(student -> StudentGrade.without(student, standing, reason, rubric, ""));
  }

  private List<Student> chosen(List<Student> students) {
    String only = options.only();
    if (only == null) {
      return students;
    }
    List<Student> chosen =
        students.stream()
            .filter(one -> one.name().equals(only) || one.ids().contains(only))
            .toList();
    if (chosen.isEmpty()) {
      String hint = ClosestMatch.hint(only, Lists.transform(students, Student::name));
      throw LakelabException.badInput("There is no student \"%s\" here.%s".formatted(only, hint));
    }
    return chosen;
  }

  private Results results(Source source, List<Check> checks) {
    return Results.of(
        "grade", rubric.lab().name(), source.environment(), source.versions(), started, checks);
  }
}
