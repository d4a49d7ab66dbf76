package io.lakelab.grade.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import io.lakelab.lab.Lab;
import io.lakelab.report.Html;
import io.lakelab.report.Json;
import io.lakelab.report.TerminalSummary;
import io.lakelab.result.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a student is told. Of hidden checks they learn the points, and nothing else. */
public final class Feedback {
  private static final String WAITING = "Your instructor will look at this before it gets a grade.";

  private Feedback() {}

  /**
   * The mark with its hidden checks taken out, for a page that cannot then show them by mistake.
   */
  static StudentGrade forStudent(StudentGrade mark) {
    List<StudentGrade.Item> items =
        new ArrayList<>(mark.items().stream().filter(item -> !item.hidden()).toList());
    mark.items().stream()
        .filter(StudentGrade.Item::hidden)
        .reduce(
            (first, next) ->
                new StudentGrade.Item(
                    "",
                    "",
                    true,
                    first.points().add(next.points()),
                    first.earned().add(next.earned()),
                    Status.NOT_RUN,
                    null,
                    ""))
        .ifPresent(
            all ->
                items.add(
                    new StudentGrade.Item(
                        "Hidden checks",
                        "",
                        true,
                        all.points(),
                        all.earned(),
                        all.earned().compareTo(all.points()) == 0 ? Status.PASSED : Status.FAILED,
                        null,
                        "")));
    // The instructor's reason may quote a hidden check, the points so far, or a classmate's name.
    String reason =
        mark.score() == null && mark.standing() != GradeStatus.MISSING ? WAITING : mark.reason();

    return mark.withReason(reason).withItems(items);
  }

  /** The student's page. The outputs of their last run are shown if the mark rests on a run. */
  public static String page(StudentGrade mark, Lab lab, List<ShownOutput> outputs) {
    boolean ran = !mark.items().isEmpty() && !mark.submissionHash().isEmpty();
    return Html.page(
        "feedback",
        Map.of("mark", forStudent(mark), "lab", lab.title(), "outputs", ran ? outputs : List.of()));
  }

  /** A few sentences, for a cell of a gradebook. */
  public static String brief(StudentGrade mark) {
    return ("Score: " + mark.brief() + ". " + withoutScore(mark)).strip();
  }

  private static String withoutScore(StudentGrade mark) {
    Stream<String> lost =
        mark.mistakes().isEmpty()
            ? mark.items().stream()
                .filter(item -> !item.hidden() && item.status() == Status.FAILED)
                .map(item -> "Not met: " + item.name() + ".")
            : mark.mistakes().stream().map(mistake -> mistake.name() + ". " + mistake.advice());
    return Streams.concat(
            Stream.of(forStudent(mark).reason(), mark.override()), lost, mark.notes().stream())
        .filter(text -> !text.isEmpty())
        .collect(joining(" "));
  }

  /** The score with the first errors and failed checks, for a lab's author. */
  public static String forAuthor(StudentGrade mark) {
    Stream<String> errors =
        mark.errors().stream()
            .limit(2)
            .map(
                error ->
                    "%s:%d  %s"
                        .formatted(
                            error.file(), error.line(), TerminalSummary.describe(error.failure())));
    Stream<String> checks =
        mark.items().stream()
            .filter(item -> item.failure() != null)
            .limit(3)
            .map(
                item ->
                    item.name() + ": " + TerminalSummary.describe(requireNonNull(item.failure())));
    return Streams.concat(Stream.of((mark.brief() + ". " + mark.reason()).strip()), errors, checks)
        .collect(joining("\n"));
  }

  /**
   * Gradescope's results.json. While there is no grade it has no score, and the tests, of which it
   * needs one, show the points so far.
   */
  public static String gradescope(StudentGrade mark) {
    boolean withholdsTotal = mark.items().stream().anyMatch(StudentGrade.Item::hidden);
    ObjectNode results =
        Json.MAPPER
            .createObjectNode()
            .put("output", withholdsTotal ? withoutScore(mark) : brief(mark))
            .put("output_format", "text");
    if (mark.score() != null) {
      results.put("score", mark.score());
    }
    ArrayNode tests = results.putArray("tests");
    if (mark.score() == null) {
      tests
          .addObject()
          .put("name", "No grade yet")
          .put("score", 0)
          .put("max_score", 0)
          .put("output", forStudent(mark).reason());
    }
    for (StudentGrade.Item item : mark.items()) {
      tests
          .addObject()
          .put("name", item.name())
          .put("score", item.earned())
          .put("max_score", item.points())
          .put("status", item.status() == Status.PASSED ? "passed" : "failed")
          .put("output", item.failure() == null ? "" : TerminalSummary.describe(item.failure()))
          .put("output_format", "text")
          .put("visibility", item.hidden() ? "hidden" : "visible");
    }
    return Json.text(results);
  }

  /** The colour of a mark. */
  public static Status tone(StudentGrade mark) {
    return mark.score() == null
        ? Status.NOT_RUN
        : mark.score().compareTo(mark.maximum()) == 0 ? Status.PASSED : Status.FAILED;
  }
}
