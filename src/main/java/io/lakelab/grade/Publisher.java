package io.lakelab.grade;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import io.lakelab.lab.Sheet;
import io.lakelab.report.Html;
import io.lakelab.report.Json;
import io.lakelab.report.Output;
import io.lakelab.result.Check;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.Owner;
import io.lakelab.result.Problem;
import io.lakelab.result.Results;
import io.lakelab.result.Status;
import io.lakelab.runtime.Terminal;
import io.lakelab.runtime.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a class's marks in every form. */
record Publisher(Output output, Rubric rubric, Terminal terminal) {
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+@-].*|[\t\r].*", Pattern.DOTALL);

  /** Each student is a check, which passes if they have a grade. */
  static List<Check> checks(List<Mark> marks) {
    return marks.stream()
        .map(
            mark ->
                mark.score() != null
                    ? new Check(
                        "Students",
                        mark.student().name(),
                        "",
                        List.of(),
                        Status.PASSED,
                        0,
                        null,
                        mark.brief(),
                        List.of(),
                        mark.tables())
                    : Check.failed(
                        mark.standing().label(),
                        mark.student().name(),
                        Failure.of(
                            mark.standing() == Standing.NOT_GRADED ? Owner.ENVIRONMENT : Owner.LAB,
                            Exit.FAILED,
                            mark.reason())))
        .toList();
  }

  Results publish(Results results, ClassView view, @Nullable Gradebook gradebook) {
    List<Mark> marks = view.marks();
    clear("feedback");
    clear("gradescope");
    for (Mark mark : marks) {
      output.write(
          "feedback/" + mark.student().fileName() + ".html", Feedback.page(mark, rubric.lab()));
      output.write(
          "gradescope/" + mark.student().fileName() + "/results.json", Feedback.gradescope(mark));
    }
    output.write("grades.csv", grades(marks));
    output.write(
        "marks.json",
        Json.text(
            ImmutableMap.of(
                "format",
                Results.FORMAT,
                "lab",
                rubric.lab().name(),
                "changes",
                view.changes(),
                "marks",
                marks)));
    clear("gradebook.csv");
    if (gradebook != null) {
      output.write("gradebook.csv", gradebook.filled(marks));
    }
    Results written =
        output.write(
            results, masked -> Html.page("grades", Map.of("results", masked, "view", view)));
    if (!view.changes().isEmpty()) {
      terminal.line("\nMarks that changed:\n  " + String.join("\n  ", view.changes()));
    }
    marks.stream()
        .filter(mark -> mark.score() == null)
        .forEach(
            mark ->
                terminal.line(
                    Status.NOT_RUN,
                    mark.standing().label(),
                    ": %s. %s".formatted(mark.student().name(), mark.reason())));
    terminal.line(
        "\n%d of %d students have a grade in %s (%s)"
            .formatted(
                results.with(Status.PASSED).size(),
                marks.size(),
                results.subject(),
                Html.time(results.millis())));
    terminal.line(
        "Grades: %s\nReport: %s".formatted(output.folder().resolve("grades.csv"), output.index()));
    return written;
  }

  private String grades(List<Mark> marks) {
    Stream<List<String>> rows =
        marks.stream()
            .map(
                mark ->
                    List.of(
                        mark.student().name(),
                        mark.scoreText(),
                        Mark.text(mark.maximum()),
                        mark.standing().label(),
                        mark.student().late() ? "late" : "",
                        mark.student().ids().stream().findFirst().orElse(""),
                        mark.items().isEmpty() ? "" : Mark.text(mark.earned()),
                        mark.reason(),
                        mark.mistakes().stream().map(Mark.Mistake::name).collect(joining("; ")),
                        mark.override(),
                        mark.submissionHash(),
                        mark.rubricHash(),
                        mark.items().stream()
                            .filter(item -> item.status() == Status.FAILED)
                            .map(Mark.Item::name)
                            .collect(joining("; "))));
    List<String> header =
        List.of(
            "student",
            "score",
            "max_score",
            "status",
            "late",
            "id",
            "points_earned",
            "reason",
            "mistakes",
            "override",
            "submission_sha256",
            "rubric_sha256",
            "checks_not_met");
    return Sheet.format(
        Stream.concat(
                Stream.of(header),
                rows.map(
                    row ->
                        row.stream()
                            .map(cell -> FORMULA.matcher(cell).matches() ? "'" + cell : cell)
                            .toList()))
            .toList(),
        ',');
  }

  /** What an earlier class left must not be sent out with this one's. */
  private void clear(String name) {
    try {
      if (Files.exists(output.folder().resolve("marks.json"))) {
        Workspace.delete(output.folder().resolve(name));
      }
    } catch (IOException e) {
      throw Problem.badInput("Cannot clear %s: %s".formatted(name, e));
    }
  }
}
