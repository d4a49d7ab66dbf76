package io.lakelab.program;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What came of running a cell.
 *
 * @param output what it printed; for SQL, its rows as a table
 * @param wholes for a handout, each table that {@code show()} cut short, with all its rows
 * @param blocked what the sandbox kept it from
 * @param stop why no further cell can run, if that is so
 */
public record CellOutcome(
    String output,
    List<String> wholes,
    List<CodeError> errors,
    List<String> blocked,
    @Nullable Stop stop) {
  /** The end of an interpreter before its code's. */
  public record Stop(boolean timedOut, String reason) {}

  static CellOutcome stopped(Stop stop) {
    return new CellOutcome("", List.of(), List.of(), List.of(), stop);
  }

  /** Several cells' outcomes as one. */
  public static CellOutcome together(List<CellOutcome> parts) {
    return new CellOutcome(
        parts.stream().map(CellOutcome::output).collect(joining("\n")),
        all(parts, CellOutcome::wholes),
        all(parts, CellOutcome::errors),
        all(parts, CellOutcome::blocked),
        parts.isEmpty() ? null : parts.get(parts.size() - 1).stop());
  }

  private static <T> List<T> all(List<CellOutcome> parts, Function<CellOutcome, List<T>> field) {
    return parts.stream().flatMap(part -> field.apply(part).stream()).toList();
  }

  /** The error that ended the cell. */
  public Optional<CodeError> error() {
    return errors.stream().filter(error -> !error.swallowed()).findFirst();
  }
}
