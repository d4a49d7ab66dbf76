package io.lakelab.result;

import com.google.common.base.Throwables;
import io.lakelab.table.Mismatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a check did not hold.
 *
 * @param evidence what the engine or server said, outermost cause first
 */
public record Failure(
    Owner owner,
    Exit exit,
    String message,
    @Nullable Mismatch mismatch,
    @Nullable Diagnosis diagnosis,
    List<String> evidence) {
  public static Failure of(Owner owner, Exit exit, String message) {
    return new Failure(owner, exit, message, null, null, List.of());
  }

  /** The failure behind any exception. One that the kit did not foresee is the kit's own. */
  public static Failure from(Throwable error) {
    for (Throwable cause : Throwables.getCausalChain(error)) {
      if (cause instanceof LakelabException problem) {
        return problem.failure();
      }
    }
    List<String> trace = Throwables.getStackTraceAsString(error).lines().limit(30).toList();
    return new Failure(
        Owner.KIT, Exit.FAILED, "lakelab itself failed: " + error, null, null, trace);
  }

  /** The same failure as the environment's, ending the job in this way. */
  public Failure ending(Exit other) {
    return new Failure(Owner.ENVIRONMENT, other, message, mismatch, diagnosis, evidence);
  }

  public Failure saying(String other) {
    return new Failure(owner, exit, other, mismatch, diagnosis, evidence);
  }

  public Failure explainedBy(Diagnosis known) {
    return new Failure(owner, exit, message, mismatch, known, evidence);
  }
}
