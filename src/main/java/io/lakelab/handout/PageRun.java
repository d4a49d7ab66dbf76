package io.lakelab.handout;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.base.Strings;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Engine;
import io.lakelab.handout.compare.OutputComparison;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.page.Block;
import io.lakelab.page.Cell;
import io.lakelab.page.ExpectedOutput;
import io.lakelab.page.Page;
import io.lakelab.program.CellOutcome;
import io.lakelab.program.CodeError;
import io.lakelab.program.Interpreter;
import io.lakelab.result.Check;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One way through a page, from top to bottom, on a new lake. */
final class PageRun {
  static final String COMPARED = "@compared";

  private final Lab lab;
  private final Endpoints endpoints;
  private final Interpreter interpreter;
  private final HiddenSteps steps;
  private final Placeholders placeholders;
  private final FailureExplainer explainer = new FailureExplainer();
  private final String file;
  private String ended = "";

  /** Whether the hidden steps have held so far, and each block that should fail has. */
  private boolean onCourse = true;

  /**
   * What came of a block.
   *
   * @param correction the lines that should stand in place of its stale output, if that is all that
   *     is wrong
   */
  record Finding(Block block, Check check, @Nullable List<String> correction) {}

  PageRun(Page page, Lab lab, Endpoints endpoints, Interpreter interpreter, HiddenSteps steps) {

    this.lab = lab;
    this.endpoints = endpoints;
    this.interpreter = interpreter;
    this.steps = steps;
    this.placeholders = new Placeholders(lab.names());
    this.file = TextFile.show(page.file());
  }

  Finding run(Block block) {
    if (!block.skip().isEmpty() || !ended.isEmpty()) {
      return block.skip().isEmpty() ? owe(block, ended) : leaveOut(block, block.skip(), List.of());
    }
    if (block.language() == Block.Language.GHERKIN) {
      Check check = steps.run(block, endpoints);
      onCourse &= check.status() == Status.PASSED;
      return new Finding(
          block,
          new Check(
              file,
              block.name(),
              file + ":" + block.line(),
              List.of(check.status() == Status.NOT_RUN ? Check.OWED : COMPARED),
              check.status(),
              check.millis(),
              check.failure() == null ? null : explainer.consequence(check.failure()),
              check.reason(),
              check.steps(),
              List.of()),
          null);
    }
    Stopwatch watch = Stopwatch.createStarted();
    String code = placeholders.fill(block.code());
    List<CellOutcome> outcomes = new ArrayList<>();
    for (Cell cell : cells(block, code, file)) {
      CellOutcome outcome = interpreter.run(cell, lab.stepTimeout());
      outcomes.add(outcome);
      if (outcome.stop() != null || outcome.error().isPresent()) {
        break;
      }
    }
    return judge(
        new BlockRun(
            file, block, code, CellOutcome.together(outcomes), watch.elapsed().toMillis()));
  }

  static List<Cell> cells(Block block, String code, String file) {
    return block.language() == Block.Language.PYTHON
        ? Cell.notebook(code, file, block.line())
        : Cell.sql(
            block.language() == Block.Language.TRINO_SQL ? Engine.TRINO : Engine.SPARK,
            code,
            file,
            block.line());
  }

  private Finding judge(BlockRun attempt) {
    Block block = attempt.block();
    String code = attempt.code();
    CellOutcome outcome = attempt.outcome();
    if (outcome.stop() != null) {
      ended = "The session ended at line " + block.line();
      return new Finding(
          block,
          attempt.check(
              block.line(),
              LakelabException.unmet("The block did not finish. " + outcome.stop().reason())
                  .failure(),
              List.of()),
          null);
    }
    if (outcome.interrupted()) {
      Failure failure =
          explainer.consequence(
              LakelabException.unmet(
                      "The block did not finish. It ran out of time, and was interrupted")
                  .failure());
      explainer.failed(block);
      return new Finding(
          block,
          attempt.check(
              outcome.error().map(CodeError::line).orElse(block.line()), failure, List.of()),
          null);
    }
    if (block.fails() != null) {
      Optional<Failure> unexpected = unexpected(block, outcome);
      onCourse &= unexpected.isEmpty();
      return unexpected
          .flatMap(failure -> explainer.mayHaveRevoked(block))
          .map(earlier -> owe(block, restsOn(earlier)))
          .orElseGet(
              () ->
                  new Finding(
                      block,
                      attempt.check(block.line(), unexpected.orElse(null), List.of(COMPARED)),
                      null));
    }
    // A helper that prints an error and carries on has still shown the learner an error.
    Optional<CodeError> error =
        outcome
            .error()
            .or(
                () ->
                    outcome.errors().stream()
                        .filter(
                            swallowed ->
                                !outcome.blocked().isEmpty()
                                    || (block.claim() == null && !code.contains("except")))
                        .findFirst());
    Optional<String> placeholder = error.flatMap(found -> Placeholders.behind(code, found));
    if (placeholder.isPresent()) {
      String reason =
          "It holds %s, which is for the reader to fill in".formatted(placeholder.get());
      return Placeholders.onlyIllustrates(placeholder.get())
          ? leaveOut(block, reason, List.of())
          : owe(block, reason);
    }
    Optional<String> obstacle =
        error
            .flatMap(found -> explainer.lacks(found.failure()).map(PageRun::restsOn))
            .or(
                () ->
                    outcome.blocked().stream()
                        .filter(what -> lab.isBlank() || !what.contains("s3a://"))
                        .findFirst()
                        .map("It needs what the sandbox lacks or blocks: "::concat));
    if (obstacle.isPresent()) {
      return owe(block, obstacle.get());
    }

    if (error.isPresent()) {
      Failure failure = explainer.explainError(error.get().failure());
      explainer.failed(block);
      return new Finding(block, attempt.check(error.get().line(), failure, List.of()), null);
    }
    Finding finding = compare(attempt);
    explainer.ran(block);
    return finding;
  }

  private Finding compare(BlockRun attempt) {
    Block block = attempt.block();
    ExpectedOutput claim = block.claim();
    if (claim == null) {
      return new Finding(block, attempt.check(block.line(), null, List.of()), null);
    }
    List<String> filled = claim.lines().stream().map(placeholders::fill).toList();
    OutputComparison verdict =
        OutputComparison.on(
            new ExpectedOutput(claim.line(), filled, claim.certain(), claim.span()),
            attempt.code(),
            attempt.outcome().outputs());
    if (verdict.failure() == null) {
      return new Finding(
          block,
          attempt.check(block.line(), null, verdict.compared() ? List.of(COMPARED) : List.of()),
          null);
    }
    Failure failure =
        explainer.explainOutput(
            block,
            verdict
                .failure()
                .saying(
                    "%s (expected: the page; found: the code at line %d)"
                        .formatted(verdict.failure().message(), block.line())));
    // An output that a known fault, or a block that failed or did not run, may have spoiled must
    // not be written into the page.
    boolean merelyStale =
        onCourse
            && explainer.isClean()
            && attempt.outcome().errors().isEmpty()
            && failure.diagnosis() == null
            && !verdict.corrected().equals(filled);
    List<String> corrected =
        verdict.corrected().stream()
            .map(line -> filled.contains(line) ? claim.lines().get(filled.indexOf(line)) : line)
            .toList();
    return new Finding(
        block,
        attempt.check(claim.line(), failure, List.of(COMPARED)),
        merelyStale ? corrected : null);
  }

  /** What is wrong with a block that should fail, if anything is. */
  private Optional<Failure> unexpected(Block block, CellOutcome outcome) {
    String wanted =
        Strings.isNullOrEmpty(block.fails())
            ? shownError(requireNonNull(block.claim()))
            : placeholders.fill(block.fails());
    if (outcome.errors().isEmpty()) {
      return Optional.of(
          explainer.consequence(
              LakelabException.unmet(
                      "The page says that this fails with \"%s\", and it ran".formatted(wanted))
                  .failure()));
    }
    Failure last = outcome.errors().get(outcome.errors().size() - 1).failure();
    return EngineError.mentions(last.evidence(), wanted)
        ? Optional.empty()
        : Optional.of(
            explainer.consequence(
                last.saying(
                    "The page says that this fails with \"%s\". %s"
                        .formatted(wanted, last.message()))));
  }

  /**
   * The stable part of an error that a page shows: Spark's error class, or else the last clause.
   */
  private static String shownError(ExpectedOutput claim) {
    List<String> lines = claim.lines().stream().filter(line -> !line.isBlank()).toList();
    String line = lines.get(lines.get(0).startsWith("Traceback") ? lines.size() - 1 : 0);
    return Pattern.compile("\\[[A-Z_.]{8,}]")
        .matcher(line)
        .results()
        .map(MatchResult::group)
        .findFirst()
        .orElseGet(
            () ->
                line.contains("An error occurred while calling")
                    ? ""
                    : line.replaceFirst(".*: ", "")
                        .replaceFirst("(\\.\\.\\.|; line).*", "")
                        .strip());
  }

  private static String restsOn(Block earlier) {
    return "It rests on the block at line %d, which was not run".formatted(earlier.line());
  }

  /** For a block that should have run, and so keeps the page from passing. */
  private Finding owe(Block block, String reason) {
    return leaveOut(block, reason, List.of(Check.OWED));
  }

  private Finding leaveOut(Block block, String reason, List<String> tags) {
    explainer.leftOut(block);
    return new Finding(
        block,
        new Check(
            file,
            block.name(),
            file + ":" + block.line(),
            tags,
            Status.NOT_RUN,
            0,
            null,
            reason,
            List.of(),
            List.of()),
        null);
  }
}
