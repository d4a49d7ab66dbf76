package io.lakelab.result;

import static java.util.Objects.requireNonNull;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a job checked: a scenario, or a probe.
 *
 * @param group what it belongs to, such as a lab and its feature
 * @param reason why it was not run, a note on a pass, or empty
 */
@RecordBuilder
public record Check(
    String group,
    String name,
    String location,
    List<String> tags,
    Status status,
    long millis,
    @Nullable Failure failure,
    String reason,
    List<Step> steps,
    List<SnapshotHistory> tables)
    implements CheckBuilder.With {
  /** The tag of a check that was not run although it should have been, so that nothing passes. */
  public static final String OWED = "@owed";

  public static Check passed(String group, String name) {
    return new Check(group, name, "", List.of(), Status.PASSED, 0, null, "", List.of(), List.of());
  }

  public static Check failed(String group, String name, Failure failure) {
    return passed(group, name).withStatus(Status.FAILED).withFailure(failure);
  }

  /** A claim of the lab that does not hold. */
  public static Check unmet(String name, String message) {
    return failed("", name, Failure.of(Owner.LAB, Exit.FAILED, message));
  }

  public static Check notRun(String group, String name, String reason) {
    return passed(group, name).withStatus(Status.NOT_RUN).withReason(reason);
  }

  public Check named(String otherName) {
    return withName(otherName);
  }

  /** The same failed check, with its failure told another way. */
  public Check failing(UnaryOperator<Failure> retelling) {
    return withFailure(retelling.apply(requireNonNull(failure)));
  }

  public boolean holds() {
    return status == Status.PASSED;
  }

  /** Where the check failed: the step's place and text, or else the check's own. */
  public String place() {
    return steps.stream()
        .filter(step -> step.status() == Status.FAILED && !step.location().isEmpty())
        .findFirst()
        .map(step -> step.location() + "  " + step.text())
        .orElse(location)
        .strip();
  }
}
