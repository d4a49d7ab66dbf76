package io.lakelab.result;

import io.lakelab.table.Difference;
import java.util.List;

/** A failure on its way up to the job that reports it. */
public class Problem extends RuntimeException {
  private final Failure failure;

  public Problem(Failure failure) {
    super(failure.message());
    this.failure = failure;
  }

  /** An option or a file that the user must correct. */
  public static Problem badInput(String message) {
    return new Problem(Failure.of(Owner.LAB, Exit.BAD_INPUT, message));
  }

  /** An environment that could not be started or reached. */
  public static Problem unreachable(String message) {
    return new Problem(Failure.of(Owner.ENVIRONMENT, Exit.UNREACHABLE, message));
  }

  /** A claim of the lab that does not hold. */
  public static Problem unmet(String message) {
    return new Problem(Failure.of(Owner.LAB, Exit.FAILED, message));
  }

  /** Rows that are not as the lab claims. */
  public static Problem unmet(String message, Difference difference) {
    return new Problem(
        new Failure(Owner.LAB, Exit.FAILED, message, difference.mismatch(), null, List.of()));
  }

  public Failure failure() {
    return failure;
  }
}
