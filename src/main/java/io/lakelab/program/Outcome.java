package io.lakelab.program;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What came of running a cell.
 *
 * @param output what it printed; for SQL, its rows as a table
 * @param blocked what the sandbox kept it from
 * @param stop why no further cell can run, if that is so
 */
public record Outcome(
    String output, List<CodeError> errors, List<String> blocked, @Nullable Stop stop) {
  /** The end of an interpreter before its code's. */
  public record Stop(boolean timedOut, String reason) {}

  static Outcome stopped(Stop stop) {
    return new Outcome("", List.of(), List.of(), stop);
  }

  /** The error that ended the cell. */
  public Optional<CodeError> error() {
    return errors.stream().filter(error -> !error.swallowed()).findFirst();
  }
}
