package io.lakelab.diagnosis;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import io.lakelab.protocol.Reply;
import io.lakelab.result.Diagnosis;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import io.lakelab.result.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** An error that Spark, Trino, storage or the catalog answered with. */
public final class EngineError extends LakelabException {
  private static final int MESSAGE_CHARACTERS = 400;
  private static final int EVIDENCE_CHARACTERS = 2000;

  private static final Pattern REFUSAL =
      Pattern.compile("ForbiddenException|AccessDenied|Access Denied|Status Code: 403");

  private final List<String> causes;

  private EngineError(Failure failure, List<String> causes) {
    super(failure);
    this.causes = causes;
  }

  public static EngineError of(String part, Throwable error) {
    return of(part, Reply.Failed.of(error).causes());
  }

  /** An error in a statement. */
  public static EngineError of(String part, List<String> said) {
    List<String> causes = Lists.transform(said, EngineError::withoutEcho);
    boolean unreachable = KnownFault.in(causes).equals(Optional.of(KnownFault.UNREACHABLE));
    return of(
        part, "failed", causes, Blame.of(causes), unreachable ? Exit.UNREACHABLE : Exit.FAILED);
  }

  public static EngineError unavailable(String part, Throwable error) {
    return unavailable(part, Reply.Failed.of(error).causes());
  }

  /** A part that could not be started or signed in to. */
  public static EngineError unavailable(String part, List<String> causes) {
    return of(part, "is not available", causes, Owner.ENVIRONMENT, Exit.UNREACHABLE);
  }

  private static EngineError of(
      String part, String verb, List<String> said, Owner owner, Exit exit) {
    List<String> causes = said.stream().map(Secrets::mask).map(EngineError::withoutEcho).toList();
    // Spark buries the reason for a failed job under the job's own bookkeeping.
    String telling =
        causes.stream()
            .filter(cause -> !cause.contains("Job aborted") && !cause.endsWith(": "))
            .findFirst()
            .orElse(causes.get(0));
    String headline =
        telling
            .replaceFirst("^[\\w.$]+Exception: (Query failed \\(#\\w+\\): )?", "")
            .strip()
            .lines()
            .findFirst()
            .orElse("");
    String message =
        "%s %s: %s".formatted(part, verb, Ascii.truncate(headline, MESSAGE_CHARACTERS, "..."));
    List<String> evidence =
        causes.stream()
            .map(cause -> cause.replaceAll("(?s)\n\tat .*", ""))
            .map(cause -> Ascii.truncate(cause, EVIDENCE_CHARACTERS, "..."))
            .distinct()
            .toList();
    Diagnosis known = KnownFault.in(causes).map(KnownFault::diagnosis).orElse(null);
    return new EngineError(new Failure(owner, exit, message, null, known, evidence), causes);
  }

  /** Whether the engine said this. */
  public boolean mentions(String text) {
    return mentions(causes, text);
  }

  public static boolean mentions(List<String> causes, String text) {
    return causes.stream().anyMatch(cause -> cause.contains(text));
  }

  /**
   * Spark repeats the statement in its error, where the statement's own words would pass for
   * Spark's.
   */
  private static String withoutEcho(String cause) {
    return cause.replaceAll("(?s)\n== SQL.*", "");
  }

  public static boolean readsAsRefusal(List<String> lines) {
    return REFUSAL.matcher(String.join("\n", lines)).find();
  }

  public Optional<KnownFault> fault() {
    return KnownFault.in(causes);
  }

  /** Whether someone who had signed in was turned away, as opposed to any other failure. */
  public boolean isRefusal() {
    return readsAsRefusal(causes) && fault().filter(KnownFault::isOfSigningIn).isEmpty();
  }
}
