package io.lakelab.report;

import io.lakelab.result.Check;
import io.lakelab.result.Failure;
import io.lakelab.result.Status;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of outcomes, such as accounts by layers or checks by versions. */
public record ResultGrid(String corner, List<String> columns, List<Row> rows) {
  /** One row, with a cell for each column. */
  public record Row(String label, List<Cell> cells) {}

  /** An outcome in a few words, and a link to the rest, which may be empty. */
  public record Cell(Status status, String text, String link) {}

  /** Where a check goes in the grid. */
  public record Place(String row, String column) {}

  /** The checks by place, each cell showing the worst of those in it and linking to it. */
  public static ResultGrid of(String corner, List<Check> checks, Function<Check, Place> placeOf) {
    List<Place> places = checks.stream().map(placeOf).toList();
    Map<Place, Integer> worst = new HashMap<>();
    ToIntFunction<Integer> badness =
        i -> List.of(Status.PASSED, Status.NOT_RUN, Status.FAILED).indexOf(checks.get(i).status());
    IntStream.range(0, checks.size())
        .forEach(
            i ->
                worst.merge(
                    places.get(i),
                    i,
                    (first, next) ->
                        badness.applyAsInt(next) > badness.applyAsInt(first) ? next : first));
    List<String> columns = places.stream().map(Place::column).distinct().toList();
    return new ResultGrid(
        corner,
        columns,
        places.stream()
            .map(Place::row)
            .distinct()
            .map(
                row ->
                    new Row(
                        row,
                        columns.stream()
                            .map(
                                column -> {
                                  Integer i = worst.get(new Place(row, column));
                                  return i == null
                                      ? new Cell(Status.NOT_RUN, "", "")
                                      : new Cell(
                                          checks.get(i).status(),
                                          label(checks.get(i)),
                                          "#check-" + i);
                                })
                            .toList()))
            .toList());
  }

  /** The grid as lines for the terminal. */
  public List<String> lines() {
    return TerminalSummary.aligned(
        Stream.concat(
                Stream.of(Stream.concat(Stream.of(corner), columns.stream()).toList()),
                rows.stream()
                    .map(
                        row ->
                            Stream.concat(
                                    Stream.of(row.label()), row.cells().stream().map(Cell::text))
                                .toList()))
            .toList());
  }

  private static String label(Check check) {
    Failure failure = check.failure();
    return check.status().label()
        + (failure == null || failure.diagnosis() == null
            ? ""
            : ": " + failure.diagnosis().fault());
  }
}
