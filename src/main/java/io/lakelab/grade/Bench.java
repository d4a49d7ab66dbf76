package io.lakelab.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.environment.Stock;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.lab.Lab;
import io.lakelab.program.Cell;
import io.lakelab.program.CodeError;
import io.lakelab.program.Interpreter;
import io.lakelab.program.Outcome;
import io.lakelab.program.Programs;
import io.lakelab.report.Json;
import io.lakelab.result.Failure;
import io.lakelab.result.Problem;
import io.lakelab.result.Status;
import io.lakelab.runtime.Parallel;
import io.lakelab.runtime.Pinned;
import io.lakelab.runtime.Sandbox;
import io.lakelab.runtime.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/** Runs submissions, each in a sandbox on a private lake, and scores the lakes that they leave. */
public final class Bench {
  private static final long LAKE_BYTES = 256L << 20;
  private static final int MOST_ERRORS = 10;

  private final Rubric rubric;
  private final Lab lab;
  private final Workspace workspace;
  private final EmbeddedEnvironment environment;
  private final Programs programs;
  private final Scorer scorer;
  private final State state;
  private final Duration timeout;
  private final String conditions;
  private final Supplier<Optional<Hand>> starter = Suppliers.memoize(this::readStarter);
  private final AtomicInteger executions = new AtomicInteger();

  /** A bench that keeps its lakes and marks in a folder. */
  public Bench(
      Rubric rubric,
      EmbeddedEnvironment environment,
      Workspace workspace,
      Sandbox sandbox,
      Path folder,
      Duration timeout) {
    this.rubric = rubric;
    this.lab = rubric.lab();
    this.workspace = workspace;
    this.environment = environment;
    this.programs = new Programs(lab, workspace, sandbox);
    this.scorer = new Scorer(rubric);
    this.state = new State(folder);
    this.timeout = timeout;
    this.conditions =
        List.of(
                Pinned.version("lakelab"),
                lab.names(),
                lab.parameters(),
                lab.submission(),
                lab.prerequisites(),
                lab.versions(),
                lab.fixtures().keys(),
                lab.fixtures().keys().keySet().stream()
                    .map(lab.fixtures()::file)
                    .map(Submission::hashOf)
                    .toList())
            .toString();
  }

  /** A file or folder among a lab's fixtures, such as a solution, as a submission. */
  public static List<Submission> shipped(Lab lab, String folder, Workspace workspace) {
    Path path = lab.fixtures().folder().resolve(folder);
    return Files.isDirectory(path) ? new Inbox(lab, workspace).read(path) : List.of();
  }

  /** How many submissions have had their code run. */
  int executions() {
    return executions.get();
  }

  State state() {
    return state;
  }

  /** Whether grading this would run its code. */
  boolean needsExecution(Submission submission) {
    return hand(submission).isPresent() && kept(submission).isEmpty();
  }

  /** Whether its mark would have to be worked out, by running its code or from its kept lake. */
  boolean needsWork(Submission submission) {
    return hand(submission).isPresent()
        && kept(submission).flatMap(execution -> keptMark(submission, execution)).isEmpty();
  }

  /** Starts what these submissions need, so that none of them waits for it. */
  public void prepare(List<Submission> submissions) {
    boolean trino =
        submissions.stream()
            .filter(this::needsExecution)
            .flatMap(submission -> hand(submission).stream())
            .flatMap(hand -> hand.cells().stream())
            .anyMatch(cell -> cell.kind() == Cell.Kind.TRINO_SQL);
    environment.prepare(Map.of(lab, trino ? Set.of(Need.SPARK, Need.TRINO) : Set.of(Need.SPARK)));
  }

  /** The marks, in order. A time-out or a fault of the environment is tried once more, alone. */
  public List<Mark> gradeAll(
      List<Submission> submissions, int jobs, Programs.Author author, Consumer<Mark> progress) {
    // One more thread than may run code, so that no core idles while a lake is scored.
    Semaphore running = new Semaphore(jobs, true);
    List<Optional<Mark>> first =
        Parallel.map(
            submissions,
            jobs + 1,
            submission -> {
              Optional<Mark> mark = attempt(submission, author, Try.FIRST, running);
              mark.ifPresent(progress);
              return mark;
            });
    return IntStream.range(0, submissions.size())
        .mapToObj(
            i ->
                first
                    .get(i)
                    .orElseGet(
                        () -> {
                          Mark mark =
                              attempt(submissions.get(i), author, Try.LAST, running).orElseThrow();
                          progress.accept(mark);
                          return mark;
                        }))
        .toList();
  }

  private enum Try {
    FIRST,
    LAST
  }

  private Optional<Mark> attempt(
      Submission submission, Programs.Author author, Try turn, Semaphore running) {
    workspace.holdIfInterrupted();
    Student student = submission.student();
    try {
      Hand hand = Hand.of(lab, submission);
      LeftKeys keys = LeftKeys.in(hand.source());
      Optional<Execution> kept = kept(submission);
      Execution execution =
          kept.orElseGet(
              () -> {
                running.acquireUninterruptibly();
                try {
                  return execute(submission, hand, keys, author);
                } finally {
                  running.release();
                }
              });
      workspace.holdIfInterrupted();
      if (kept.isEmpty()) {
        // Only a second try can tell the student's own fault from a busy or failing machine's.
        if (turn == Try.FIRST
            && (execution.stop() != null
                || execution.errors().stream().anyMatch(Bench::isServers))) {
          return Optional.empty();
        }
        execution.errors().stream()
            .filter(Bench::isServers)
            .findFirst()
            .ifPresent(
                error -> {
                  throw new Problem(error.failure());
                });
        state.save(student, execution);
      }
      Mark mark =
          keptMark(submission, execution).orElseGet(() -> score(submission, execution, keys));
      boolean untouched = starter.get().filter(given -> hand.isSameAs(given, lab)).isPresent();
      if (!hand.unusedSql().isEmpty() && Feedback.tone(mark) == Status.FAILED) {
        return Optional.of(
            mark.standing(
                Standing.REVIEW,
                "Points were lost, and the lab has no place for %s, which was not run."
                    .formatted(String.join(", ", hand.unusedSql()))));
      }
      return Optional.of(
          untouched
              ? mark.standing(Standing.REVIEW, "This is the lab's starter, unchanged.")
              : mark);
    } catch (Hand.Unfit unfit) {
      return Optional.of(
          Mark.without(
              student,
              unfit.standing(),
              String.valueOf(unfit.getMessage()),
              rubric,
              submission.hash()));
    } catch (RuntimeException e) {
      workspace.holdIfInterrupted();
      LoggerFactory.getLogger(Bench.class).warn("Could not grade a submission", e);
      Failure failure = Failure.from(e);
      return turn == Try.FIRST
          ? Optional.empty()
          : Optional.of(
              Mark.without(
                  student,
                  Standing.NOT_GRADED,
                  "A fault of %s, not of the student: %s"
                      .formatted(failure.owner().label(), failure.message()),
                  rubric,
                  submission.hash()));
    }
  }

  private Execution execute(
      Submission submission, Hand hand, LeftKeys keys, Programs.Author author) {
    workspace.holdIfInterrupted();
    executions.incrementAndGet();
    state.forget(submission.student());
    List<CodeError> errors = new ArrayList<>();
    List<String> blocked = new ArrayList<>();
    Outcome.Stop stop = null;
    try (Tenant tenant = tenant(submission.student(), LAKE_BYTES);
        Interpreter interpreter = programs.start(tenant, submission.files(), author)) {
      Stock.load(tenant, lab);
      for (Iterator<Cell> cells = hand.cells().iterator(); cells.hasNext() && stop == null; ) {
        Outcome outcome = interpreter.run(cells.next(), timeout.minus(interpreter.used()));
        outcome.errors().stream().limit(MOST_ERRORS - errors.size()).forEach(errors::add);
        blocked.addAll(outcome.blocked());
        stop = outcome.stop();
      }
      if (tenant.isOverQuota()) {
        blocked.add("storing more than %d MB".formatted(LAKE_BYTES >> 20));
      }
    }
    Execution execution =
        new Execution(
            key(submission, stop != null && stop.timedOut()),
            errors,
            blocked.stream().distinct().limit(MOST_ERRORS).toList(),
            stop);
    return Json.rewritten(execution, Execution.class, keys::maskData);
  }

  private Mark score(Submission submission, Execution execution, LeftKeys keys) {
    Mark mark;
    try (Tenant tenant = tenant(submission.student(), Long.MAX_VALUE);
        Lake lake = Lake.toLookAt(tenant, lab)) {
      // The code could have changed its upload to suit its table.
      Stock.upload(tenant, lab);
      mark = scorer.score(submission.student(), submission.hash(), lake);
    }
    List<String> notes =
        new ArrayList<>(keys.values().isEmpty() ? List.of() : List.of(LeftKeys.NOTE));
    if (execution.stop() != null) {
      notes.add(
          "Your code did not reach its end. %s%s. What it had done by then was graded."
              .formatted(
                  execution.stop().reason(),
                  execution.timedOut() ? " (%d s)".formatted(timeout.toSeconds()) : ""));
      mark =
          mark.standing(
              mark.standing(),
              mark.reason().isEmpty()
                  ? execution.stop().reason().lines().findFirst().orElse("") + "."
                  : mark.reason());
    }
    if (!execution.blocked().isEmpty() && mark.earned().compareTo(mark.maximum()) < 0) {
      mark =
          mark.standing(
              Standing.REVIEW,
              "The code may have failed only for what the sandbox lacks or blocks: "
                  + String.join("; ", execution.blocked()));
    }
    mark =
        Json.rewritten(mark.with(execution.errors(), notes), Mark.class, keys::maskData)
            .of(submission.student());
    workspace.holdIfInterrupted();
    state.save(submission.student(), new State.Scored(basis(execution), mark));
    return mark;
  }

  private Optional<Execution> kept(Submission submission) {
    return state
        .execution(submission.student())
        .filter(execution -> execution.key().equals(key(submission, execution.timedOut())));
  }

  private Optional<Mark> keptMark(Submission submission, Execution execution) {
    return state
        .scored(submission.student())
        .filter(scored -> scored.basis().equals(basis(execution)))
        .map(scored -> scored.mark().of(submission.student()));
  }

  /** The time limit matters only to a run that hit it. */
  private String key(Submission submission, boolean timedOut) {
    return Hashing.sha256()
        .hashString(submission.hash() + conditions + (timedOut ? timeout : ""), UTF_8)
        .toString();
  }

  private String basis(Execution execution) {
    return execution.key() + " " + rubric.hash();
  }

  private Tenant tenant(Student student, long quota) {
    return environment.tenant(
        lab,
        state.lake(student),
        new Tenant.Terms(bucket -> !bucket.equals(lab.names().sharedBucket()), quota));
  }

  private Optional<Hand> hand(Submission submission) {
    try {
      return Optional.of(Hand.of(lab, submission));
    } catch (Hand.Unfit unfit) {
      return Optional.empty();
    }
  }

  private Optional<Hand> readStarter() {
    SortedMap<String, Path> files = new TreeMap<>();
    shipped(lab, "starter", workspace).forEach(part -> files.putAll(part.files()));
    return hand(new Submission(Student.named("starter"), files, ""));
  }

  /** Whether the kit's own storage or catalog server failed the code. */
  private static boolean isServers(CodeError error) {
    return error.failure().evidence().stream()
        .anyMatch(
            Pattern.compile(
                    "ServiceFailureException|CommitStateUnknownException|Status Code: 5\\d\\d")
                .asPredicate());
  }
}
