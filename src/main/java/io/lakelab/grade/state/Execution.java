package io.lakelab.grade.state;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.lakelab.grade.model.ShownOutput;
import io.lakelab.program.CellOutcome;
import io.lakelab.program.CodeError;
import io.lakelab.result.Failure;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What running a submission came to. With the lake that it left, it is all that a mark needs.
 *
 * @param key changes when the submission, or anything that it ran on, does
 * @param blocked what the sandbox kept the code from
 * @param unexplained the errors that are not known to be the code's own
 * @param unread what was handed in, and was not run or not understood
 * @param starter whether the code is the lab's starter, unchanged
 * @param leftKeys whether it holds what look like real keys
 * @param interrupted where a cell ran out of time
 * @param notes what the student should know about their files and how they ran
 * @param outputs what the cells printed and showed
 * @param files the hash of each file of the lake
 */
@RecordBuilder
public record Execution(
    String key,
    List<CodeError> errors,
    List<String> blocked,
    CellOutcome.@Nullable Stop stop,
    List<String> unexplained,
    List<String> unread,
    boolean starter,
    boolean leftKeys,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> interrupted,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> notes,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<ShownOutput> outputs,
    Map<String, String> files)
    implements ExecutionBuilder.With {
  private static final Pattern OF_SERVERS =
      Pattern.compile("ServiceFailureException|CommitStateUnknownException|Status Code: 5\\d\\d");

  public boolean timedOut() {
    return !interrupted.isEmpty() || (stop != null && stop.timedOut());
  }

  /** Whether another try, on a quiet machine, could come out better. */
  public boolean mayBeBadLuck() {
    return stop != null
        || timedOut()
        || faultOfServers().isPresent()
        || (blocked.isEmpty() && !unexplained.isEmpty());
  }

  /** The first error with which the kit's own storage or catalog server failed the code. */
  public Optional<Failure> faultOfServers() {
    return errors.stream()
        .map(CodeError::failure)
        .filter(failure -> failure.evidence().stream().anyMatch(OF_SERVERS.asPredicate()))
        .findFirst();
  }

  /** Why a lost point may not be the student's fault, in sentences. */
  public List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    if (stop != null) {
      doubts.add(
          "The code did not reach its end. %s."
              .formatted(stop.reason().lines().findFirst().orElse("")));
    }
    BiConsumer<String, List<String>> listing =
        (lead, things) -> {
          if (!things.isEmpty()) {
            doubts.add("%s: %s.".formatted(lead, String.join("; ", things)));
          }
        };
    listing.accept("The code ran out of time, and was interrupted at", interrupted);
    listing.accept("Not run, or not understood", unread);
    listing.accept("The code may have failed only for what the sandbox lacks or blocks", blocked);
    if (blocked.isEmpty()) {
      listing.accept("An error is not known to be the student's", unexplained);
    }
    return doubts;
  }
}
