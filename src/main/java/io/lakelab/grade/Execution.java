package io.lakelab.grade;

import io.lakelab.program.CodeError;
import io.lakelab.program.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What running a submission came to, apart from the lake that it left.
 *
 * @param key changes when the submission, or anything that it ran on, does
 * @param blocked what the sandbox kept the code from
 */
record Execution(
    String key, List<CodeError> errors, List<String> blocked, Outcome.@Nullable Stop stop) {
  boolean timedOut() {
    return stop != null && stop.timedOut();
  }
}
