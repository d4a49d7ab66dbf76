package io.lakelab.report;

import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import io.lakelab.result.Check;
import io.lakelab.result.Failure;
import io.lakelab.result.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table of outcomes, such as accounts by layers or checks by versions. */
public record ResultGrid(String corner, List<String> columns, List<Row> rows) {
  private static final Ordering<Status> BADNESS =
      Ordering.explicit(Status.PASSED, Status.NOT_RUN, Status.FAILED);

  /** One row, with a cell for each column. */
  public record Row(String label, List<Cell> cells) {}

  /** An outcome in a few words, and a link to the rest, which may be empty. */
  public record Cell(Status status, String text, String link) {
    public static final Cell EMPTY = new Cell(Status.NOT_RUN, "", "");
  }

  /** Where a check goes in the grid. */
  public record Place(String row, String column) {}

  /** The checks by place, each cell showing the worst of those in it and linking to it. */
  public static ResultGrid of(String corner, List<Check> checks, Function<Check, Place> placeOf) {
    Map<String, Map<String, Cell>> worst = new LinkedHashMap<>();
    Set<String> columns = new LinkedHashSet<>();
    for (int i = 0; i < checks.size(); i++) {
      Check check = checks.get(i);
      Place place = placeOf.apply(check);
      columns.add(place.column());
      worst
          .computeIfAbsent(place.row(), row -> new HashMap<>())
          .merge(
              place.column(),
              new Cell(check.status(), label(check), "#check-" + i),
              BinaryOperator.maxBy(BADNESS.onResultOf(Cell::status)));
    }
    List<Row> rows = new ArrayList<>();
    worst.forEach(
        (label, cells) ->
            rows.add(
                new Row(
                    label,
                    columns.stream().map(key -> cells.getOrDefault(key, Cell.EMPTY)).toList())));
    return new ResultGrid(corner, List.copyOf(columns), rows);
  }

  /** The grid as lines for the terminal. */
  public List<String> lines() {
    List<List<String>> lines = new ArrayList<>(List.of(line(corner, columns)));
    rows.forEach(row -> lines.add(line(row.label(), Lists.transform(row.cells(), Cell::text))));
    return TerminalSummary.aligned(lines);
  }

  static List<String> line(String first, List<String> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  private static String label(Check check) {
    Failure failure = check.failure();
    return check.status().label()
        + (failure == null || failure.diagnosis() == null
            ? ""
            : ": " + failure.diagnosis().fault());
  }
}
