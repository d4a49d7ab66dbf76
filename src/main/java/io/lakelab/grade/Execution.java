package io.lakelab.grade;

import io.lakelab.program.CodeError;
import io.lakelab.program.Outcome;
import io.lakelab.result.Failure;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What running a submission came to, apart from the lake that it left.
 *
 * @param key changes when the submission, or anything that it ran on, does
 * @param blocked what the sandbox kept the code from
 */
record Execution(
    String key, List<CodeError> errors, List<String> blocked, Outcome.@Nullable Stop stop) {
  private static final Pattern OF_SERVERS =
      Pattern.compile("ServiceFailureException|CommitStateUnknownException|Status Code: 5\\d\\d");

  boolean timedOut() {
    return stop != null && stop.timedOut();
  }

  /** The first error with which the kit's own storage or catalog server failed the code. */
  Optional<Failure> faultOfServers() {
    return errors.stream()
        .map(CodeError::failure)
        .filter(failure -> failure.evidence().stream().anyMatch(OF_SERVERS.asPredicate()))
        .findFirst();
  }
}
