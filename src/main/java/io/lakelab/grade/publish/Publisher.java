package io.lakelab.grade.publish;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.lakelab.grade.model.Feedback;
import io.lakelab.grade.model.GradeStatus;
import io.lakelab.grade.model.Rubric;
import io.lakelab.grade.model.ShownOutput;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.grade.state.Execution;
import io.lakelab.grade.state.GivenGrades;
import io.lakelab.grade.state.GradingState;
import io.lakelab.input.Folder;
import io.lakelab.process.Terminal;
import io.lakelab.report.Html;
import io.lakelab.report.Json;
import io.lakelab.report.ReportFolder;
import io.lakelab.result.Check;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.Owner;
import io.lakelab.result.Results;
import io.lakelab.result.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a class's marks in every form. */
public record Publisher(ReportFolder output, Rubric rubric, Terminal terminal) {
  public static final String MARKS = "marks.json";
  private static final String GRADES = "grades.csv";
  private static final String GRADEBOOK = "gradebook.csv";

  /**
   * The first lab that is graded into a folder has its top. Any other gets a folder of its own
   * within it, so that no lab's grades replace another's.
   */
  public static Publisher into(ReportFolder output, Rubric rubric, Terminal terminal) {
    String lab = rubric.lab().name();
    String own = "labs/" + lab;
    if (Files.exists(output.folder().resolve(own)) || !isAtTop(lab, output.folder())) {
      output.enter(own);
    }
    return new Publisher(output, rubric, terminal);
  }

  /** Without a readable marks.json, the top is that of a published lab that has no folder. */
  private static boolean isAtTop(String lab, Path folder) {
    try {
      return Json.MAPPER
          .readTree(folder.resolve(MARKS).toFile())
          .required("lab")
          .asText()
          .equals(lab);
    } catch (IOException | IllegalArgumentException goneOrDamaged) {
      List<String> labs =
          Folder.names(folder.resolve("state"))
              .filter(name -> Files.exists(folder.resolve("state/" + name + "/published.json")))
              .filter(name -> Files.notExists(folder.resolve("labs").resolve(name)))
              .toList();
      return labs.isEmpty() || labs.contains(lab);
    }
  }

  /** Each student is a check, which passes if they have a grade. */
  public static Check check(StudentGrade mark) {
    String name = mark.student().name();
    Owner owner = mark.standing() == GradeStatus.NOT_GRADED ? Owner.ENVIRONMENT : Owner.LAB;
    return mark.score() != null
        ? Check.passed("Students", name).withReason(mark.brief()).withTables(mark.tables())
        : Check.failed(
            mark.standing().label(), name, Failure.of(owner, Exit.FAILED, mark.reason()));
  }

  /** Writes the marks, and keeps them as those that the next run's are compared with. */
  public Results publish(
      Results results,
      List<StudentGrade> unmasked,
      List<StudentGrade> earlier,
      Optional<Gradebook> gradebook,
      GradingState state) {
    // Whose a mark is, is no secret, even if some key is spelled like the name.
    List<StudentGrade> marks =
        unmasked.stream()
            .map(mark -> Json.masked(mark, StudentGrade.class).of(mark.student()))
            .toList();
    ClassPage view = ClassPage.of(marks, rubric, earlier, fill(gradebook, marks, earlier, state));
    Map<String, String> personal = new LinkedHashMap<>();
    for (StudentGrade mark : marks) {
      String name = mark.student().fileName();
      List<ShownOutput> outputs =
          state.execution(mark.student()).map(Execution::outputs).orElse(List.of());
      personal.put("feedback/" + name + ".html", Feedback.page(mark, rubric.lab(), outputs));
      personal.put("gradescope/" + name + "/results.json", Feedback.gradescope(mark));
    }

    output.delete(name -> name.matches("(feedback|gradescope)/.*") && !personal.containsKey(name));
    personal.forEach(output::write);
    output.write(GRADES, GradesCsv.of(marks));
    String lab = rubric.lab().name();
    Map<String, Object> content =
        ImmutableMap.of(
            "format", Results.FORMAT, "lab", lab, "changes", view.changes(), "marks", marks);
    output.write(MARKS, Json.text(content));

    Results written =
        output.write(
            results, masked -> Html.page("grades", Map.of("results", masked, "view", view)));
    Set<String> names =
        marks.stream().map(mark -> mark.student().name()).collect(Collectors.toSet());
    state.publish(
        Stream.concat(
                earlier.stream().filter(old -> !names.contains(old.student().name())),
                marks.stream())
            .toList());
    print(results, view);
    return written;
  }

  /** Returns what the instructor should know of the gradebook. */
  private List<String> fill(
      Optional<Gradebook> gradebook,
      List<StudentGrade> marks,
      List<StudentGrade> earlier,
      GradingState state) {
    boolean filledBefore = Files.exists(output.folder().resolve(GRADEBOOK));
    if (gradebook.isEmpty()) {
      return filledBefore
          ? List.of(
              "gradebook.csv is as an earlier run left it. Give --gradebook to bring it up to"
                  + " date.")
          : List.of();
    }
    GivenGrades given = state.given().orElseGet(GivenGrades::none);
    if (filledBefore && state.given().isEmpty()) {
      gradebook.get().recall(earlier, given);
    }
    Gradebook.Filled filled = gradebook.get().fill(marks, given);
    state.save(given);
    output.write(GRADEBOOK, filled.text());
    return filled.notes();
  }

  private void print(Results results, ClassPage view) {
    List<StudentGrade> marks = view.marks();

    if (!view.changes().isEmpty()) {
      terminal.line("\nMarks that changed:\n  " + String.join("\n  ", view.changes()));
    }
    for (StudentGrade mark : Iterables.filter(marks, mark -> mark.score() == null)) {
      terminal.line(
          Status.NOT_RUN,
          mark.standing().label(),
          ": " + mark.student().name() + ". " + mark.reason());
    }

    view.gradebook().forEach(terminal::line);
    int graded = results.with(Status.PASSED).size();
    terminal.line(
        "\n%d of %d students have a grade in %s (%s)"
            .formatted(graded, marks.size(), results.subject(), Html.time(results.millis())));
    terminal.line("Grades: " + output.folder().resolve(GRADES));
    terminal.line("For students: " + output.folder().resolve("feedback"));
    terminal.line("Report: " + output.index());
  }
}
