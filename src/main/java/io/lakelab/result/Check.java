package io.lakelab.result;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a job checked: a scenario, or a probe.
 *
 * @param group what it belongs to, such as a lab and its feature
 * @param reason why it was not run, a note on a pass, or empty
 */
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
    List<SnapshotHistory> tables) {
  /** The tag of a check that was not run although it should have been, so that nothing passes. */
  public static final String OWED = "@owed";

  public static Check failed(String group, String name, Failure failure) {
    return new Check(
        group, name, "", List.of(), Status.FAILED, 0, failure, "", List.of(), List.of());
  }

  public static Check passed(String group, String name) {
    return new Check(group, name, "", List.of(), Status.PASSED, 0, null, "", List.of(), List.of());
  }

  public Check under(String otherGroup) {
    return new Check(
        otherGroup, name, location, tags, status, millis, failure, reason, steps, tables);
  }

  public Check at(String place) {
    return new Check(group, name, place, tags, status, millis, failure, reason, steps, tables);
  }

  /** The same failed check, with its failure told another way. */
  public Check failing(UnaryOperator<Failure> retelling) {
    return new Check(
        group,
        name,
        location,
        tags,
        status,
        millis,
        retelling.apply(requireNonNull(failure)),
        reason,
        steps,
        tables);
  }

  public Check named(String otherName) {
    return new Check(
        group, otherName, location, tags, status, millis, failure, reason, steps, tables);
  }

  public static Check notRun(String group, String name, String reason) {
    return new Check(
        group, name, "", List.of(), Status.NOT_RUN, 0, null, reason, List.of(), List.of());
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
