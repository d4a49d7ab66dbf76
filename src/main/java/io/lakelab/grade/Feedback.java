package io.lakelab.grade;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import io.lakelab.lab.Lab;
import io.lakelab.report.Html;
import io.lakelab.report.Json;
import io.lakelab.report.Summary;
import io.lakelab.result.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a student is told. Of hidden checks they learn the points, and nothing else. */
public final class Feedback {
  private Feedback() {}

  /**
   * The mark with its hidden checks taken out, for a page that cannot then show them by mistake.
   */
  static Mark forStudent(Mark mark) {
    List<Mark.Item> items =
        new ArrayList<>(mark.items().stream().filter(item -> !item.hidden()).toList());
    mark.items().stream()
        .filter(Mark.Item::hidden)
        .reduce(
            (first, next) ->
                new Mark.Item(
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
                    new Mark.Item(
                        "Hidden checks",
                        "",
                        true,
                        all.points(),
                        all.earned(),
                        all.earned().compareTo(all.points()) == 0 ? Status.PASSED : Status.FAILED,
                        null,
                        "")));
    String reason =
        mark.standing() == Standing.REVIEW && !mark.items().isEmpty()
            ? "Your instructor will look at this before it gets a grade."
            : mark.reason();
    return new Mark(
        mark.student(),
        mark.standing(),
        mark.score(),
        mark.maximum(),
        reason,
        mark.submissionHash(),
        mark.rubricHash(),
        items,
        mark.mistakes(),
        mark.errors(),
        mark.notes(),
        mark.tables(),
        mark.override());
  }

  static String page(Mark mark, Lab lab) {
    return Html.page("feedback", Map.of("mark", forStudent(mark), "lab", lab.title()));
  }

  /** A few sentences, for a cell of a gradebook. */
  static String brief(Mark mark) {
    Stream<String> lost =
        mark.mistakes().isEmpty()
            ? mark.items().stream()
                .filter(item -> !item.hidden() && item.status() == Status.FAILED)
                .map(item -> "Not met: " + item.name() + ".")
            : mark.mistakes().stream().map(mistake -> mistake.name() + ". " + mistake.advice());
    return Streams.concat(
            Stream.of("Score: " + mark.brief() + ".", forStudent(mark).reason(), mark.override()),
            lost,
            mark.notes().stream())
        .filter(text -> !text.isEmpty())
        .collect(joining(" "));
  }

  /** The score with the first errors and failed checks, for a lab's author. */
  static String forAuthor(Mark mark) {
    Stream<String> errors =
        mark.errors().stream()
            .limit(2)
            .map(
                error ->
                    "%s:%d  %s"
                        .formatted(error.file(), error.line(), Summary.describe(error.failure())));
    Stream<String> checks =
        mark.items().stream()
            .filter(item -> item.failure() != null)
            .limit(3)
            .map(item -> item.name() + ": " + Summary.describe(requireNonNull(item.failure())));
    return Streams.concat(Stream.of((mark.brief() + ". " + mark.reason()).strip()), errors, checks)
        .collect(joining("\n"));
  }

  /** Gradescope's results.json, which has no score while there is no grade. */
  static String gradescope(Mark mark) {
    ObjectNode results =
        Json.MAPPER.createObjectNode().put("output", brief(mark)).put("output_format", "text");
    if (mark.score() != null) {
      results.put("score", mark.score());
      ArrayNode tests = results.putArray("tests");
      mark.items()
          .forEach(
              item ->
                  tests
                      .addObject()
                      .put("name", item.name())
                      .put("score", item.earned())
                      .put("max_score", item.points())
                      .put("status", item.status() == Status.PASSED ? "passed" : "failed")
                      .put("output", item.failure() == null ? "" : Summary.describe(item.failure()))
                      .put("output_format", "text")
                      .put("visibility", item.hidden() ? "hidden" : "visible"));
    }
    return Json.text(results);
  }

  /** The colour of a mark. */
  public static Status tone(Mark mark) {
    return mark.score() == null
        ? Status.NOT_RUN
        : mark.score().compareTo(mark.maximum()) == 0 ? Status.PASSED : Status.FAILED;
  }
}
