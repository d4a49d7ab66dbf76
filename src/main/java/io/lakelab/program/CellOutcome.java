package io.lakelab.program;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What came of running a cell.
 *
 * @param outputs what it printed and showed, in order
 * @param blocked what the sandbox kept it from
 * @param interrupted whether it ran out of time, which is then among its errors
 * @param stop why no further cell can run, if that is so
 */
public record CellOutcome(
    List<Output> outputs,
    List<CodeError> errors,
    List<String> blocked,
    boolean interrupted,
    @Nullable Stop stop) {
  /** The end of an interpreter before its code's. */
  public record Stop(boolean timedOut, String reason) {}

  static CellOutcome stopped(Stop stop) {
    return new CellOutcome(List.of(), List.of(), List.of(), false, stop);
  }

  /** Several cells' outcomes as one. */
  public static CellOutcome together(List<CellOutcome> parts) {
    return new CellOutcome(
        all(parts, CellOutcome::outputs),
        all(parts, CellOutcome::errors),
        all(parts, CellOutcome::blocked),
        parts.stream().anyMatch(CellOutcome::interrupted),
        parts.isEmpty() ? null : parts.get(parts.size() - 1).stop());
  }

  private static <T> List<T> all(List<CellOutcome> parts, Function<CellOutcome, List<T>> field) {
    return parts.stream().flatMap(part -> field.apply(part).stream()).toList();
  }

  /** All its outputs as text. */
  public String output() {
    return outputs.stream().map(Output::text).collect(joining());
  }

  /** The error that ended the cell. */
  public Optional<CodeError> error() {
    return errors.stream().filter(error -> !error.swallowed()).findFirst();
  }
}
