package io.lakelab.result;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * All that a job found. This is the content of {@code results.json}.
 *
 * @param subject what was tested, such as the labs and the tag filter
 * @param environment what it was tested on
 * @param started an ISO-8601 instant
 */
@JsonIgnoreProperties(
    value = {"verdict", "exit"},
    allowGetters = true)
@JsonPropertyOrder({"format", "job", "verdict", "exit"})
public record Results(
    int format,
    String job,
    String subject,
    String environment,
    Map<String, String> versions,
    String started,
    long millis,
    List<Check> checks) {
  public static final int FORMAT = 1;

  /** The results of a job that ends now. */
  public static Results of(
      String job,
      String subject,
      String environment,
      Map<String, String> versions,
      Instant started,
      List<Check> checks) {
    return new Results(
        FORMAT,
        job,
        subject,
        environment,
        versions,
        started.truncatedTo(ChronoUnit.SECONDS).toString(),
        Duration.between(started, Instant.now()).toMillis(),
        List.copyOf(checks));
  }

  public List<Check> with(Status status) {
    return checks.stream().filter(check -> check.status() == status).toList();
  }

  /** The worst failure decides. A run fails too if nothing passed, or if a check is still owed. */
  @JsonProperty
  public Exit exit() {
    return checks.stream()
        .map(Check::failure)
        .filter(Objects::nonNull)
        .map(Failure::exit)
        .max(Comparator.naturalOrder())
        .orElse(
            with(Status.PASSED).isEmpty()
                    || checks.stream().anyMatch(check -> check.tags().contains(Check.OWED))
                ? Exit.FAILED
                : Exit.HELD);
  }

  /** One word or two for the outcome. */
  public String outcome() {
    return switch (exit()) {
      case HELD -> with(Status.NOT_RUN).isEmpty() ? "Passed" : "Passed in part";
      case FAILED ->
          !with(Status.FAILED).isEmpty()
              ? "Failed"
              : with(Status.PASSED).isEmpty() ? "Nothing was checked" : "Not all was checked";
      case BAD_INPUT -> "Bad input";
      case UNREACHABLE -> "Could not run";
    };
  }

  /** The counts, such as {@code 20 passed, 1 failed}. */
  public String tally() {
    return Stream.of(Status.values())
        .filter(status -> status == Status.PASSED || !with(status).isEmpty())
        .map(status -> with(status).size() + " " + status.label())
        .collect(joining(", "));
  }

  @JsonProperty
  public String verdict() {
    return "%s: %s on %s (%s)".formatted(outcome(), subject, environment, tally());
  }
}
