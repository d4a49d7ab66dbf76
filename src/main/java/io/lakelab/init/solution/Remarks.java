package io.lakelab.init.solution;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.lakelab.init.solution.TaskResults.Item;
import io.lakelab.page.Task;
import io.lakelab.program.Output;
import io.lakelab.solution.Solution;
import io.lakelab.solution.SolutionResults;
import io.lakelab.table.Rows;
import io.lakelab.table.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What the instructor should know of a lab that has just been made. */
final class Remarks {
  private final Solution solution;
  private final List<String> lines = new ArrayList<>();

  Remarks(Solution solution) {
    this.solution = solution;
  }

  List<String> lines() {
    return lines;
  }

  /**
   * Says what was taken for each answer, so that the instructor sees if it is not the one meant.
   */
  void onChecks(Map<Task, List<RubricWriter.Check>> checks, SolutionResults expected) {
    List<String> sorted = new ArrayList<>();
    checks.forEach(
        (task, own) -> {
          Optional<Output.Answer> answer =
              own.stream()
                  .map(RubricWriter.Check::result)
                  .filter(Objects::nonNull)
                  .map(result -> expected.answers().get(result.subject()))
                  .filter(Objects::nonNull)
                  .map(SolutionResults.Answer::given)
                  .findFirst();
          lines.add(
              "  %s: %d %s%s"
                  .formatted(
                      task.title(),
                      own.size(),
                      own.size() == 1 ? "check" : "checks",
                      answer.map(given -> ". The answer is " + summary(given.shown())).orElse("")));
          answer
              .filter(
                  given ->
                      !given.sortKeys().isEmpty()
                          && !given.isTopOfAnOrder()
                          && given.rows().size() > 1)
              .ifPresent(given -> sorted.add(given.question()));
        });
    if (!sorted.isEmpty()) {
      lines.add(
          "The solution sorts %s, but any order earns the points. To ask for the order, end the step in rubric.feature with \", in the same order\"."
              .formatted(String.join(", ", sorted)));
    }
    for (Task task : solution.tasks()) {
      if ((task.points() != null || task.question().isPresent()) && !checks.containsKey(task)) {
        lines.add(
            "\"%s\" has no check, and so no points: it leaves no table or answer that the given cells do not."
                .formatted(task.title()));
      }
    }
    List<String> unnamed =
        expected.changes().stream()
            .filter(change -> checks.containsKey(solution.tasks().get(change.task())))
            .map(change -> change.subject().table())
            .distinct()
            .filter(table -> !solution.tellsStudentsOf(table.replaceFirst(".*\\.", "")))
            .toList();
    if (!unnamed.isEmpty()) {
      lines.add(
          "The rubric checks %s, which the handout does not name. Name each there, or delete its checks."
              .formatted(String.join(", ", unnamed)));
    }
  }

  void onInstability(Instability unstable) {
    unstable
        .columns()
        .forEach(
            (table, columns) ->
                lines.add(
                    "Left out, since it differs from run to run: %s in %s."
                        .formatted(String.join(", ", columns), table)));
    unstable.results().stream()
        .filter(item -> !item.subject().startsWith(Solution.view("")))
        .forEach(
            item ->
                lines.add(
                    "Left out, since it differs from run to run: %s. Look for a clock, a random value or a LIMIT on ties."
                        .formatted(name(item))));
  }

  void onNoHiddenData() {
    lines.add(
        "There is no hidden data, so typed-in results would earn their points. Give some with"
            + " --hidden-data.");
  }

  /** A check's result cannot be typed in, since students do not see the check. */
  void onUnchanged(Item item) {
    if (solution.tasks().get(item.task()).checks().isEmpty()) {
      lines.add(
          "The hidden data does not change %s, so typing that in would earn its points."
              .formatted(name(item)));
    }
  }

  private String name(Item item) {
    Task task = solution.tasks().get(item.task());
    return task.answer().equals(Optional.of(item.subject()))
        ? "the answer to " + item.subject()
        : "%s after \"%s\"".formatted(item.subject(), task.title());
  }

  private static String summary(Rows rows) {
    return rows.size() == 1
        ? Ascii.truncate(
            rows.first(1).get(0).stream().map(Values::print).collect(joining(", ")), 60, "...")
        : "%d rows with %s".formatted(rows.size(), String.join(", ", rows.names()));
  }
}
