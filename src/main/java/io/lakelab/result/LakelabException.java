package io.lakelab.result;

import io.lakelab.table.Difference;
import java.util.List;

/** A failure on its way up to the job that reports it. */
public class LakelabException extends RuntimeException {
  private final Failure failure;

  public LakelabException(Failure failure) {
    super(failure.message());
    this.failure = failure;
  }

  /** An option or a file that the user must correct. */
  public static LakelabException badInput(String message) {
    return new LakelabException(Failure.of(Owner.LAB, Exit.BAD_INPUT, message));
  }

  /** An environment that could not be started or reached. */
  public static LakelabException unreachable(String message) {
    return new LakelabException(Failure.of(Owner.ENVIRONMENT, Exit.UNREACHABLE, message));
  }

  /** A claim of the lab that does not hold. */
  public static LakelabException unmet(String message) {
    return new LakelabException(Failure.of(Owner.LAB, Exit.FAILED, message));
  }

  /** Rows that are not as the lab claims. */
  public static LakelabException unmet(String message, Difference difference) {
    return new LakelabException(
        new Failure(Owner.LAB, Exit.FAILED, message, difference.mismatch(), null, List.of()));
  }

  /** The same failure, with a sentence before its message. */
  public LakelabException after(String sentence) {
    return new LakelabException(failure.saying(sentence + " " + failure.message()));
  }

  public Failure failure() {
    return failure;
  }
}
