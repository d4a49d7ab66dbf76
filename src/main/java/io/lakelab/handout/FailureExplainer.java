package io.lakelab.handout;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.diagnosis.KnownFault;
import io.lakelab.engine.SqlText;
import io.lakelab.page.Block;
import io.lakelab.page.ExpectedOutput;
import io.lakelab.result.Diagnosis;
import io.lakelab.result.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Explains a block's failure by what came before it on the page. */
final class FailureExplainer {
  private static final Pattern MISSING =
      Pattern.compile(
          "name '(\\w+)' is not defined|(?:table or view|[Tt]able|[Ss]chema|Namespace does not"
              + " exist:) [`']?(?:[\\w`]+\\.)*`?(\\w+)[`']?(?= cannot be found| does not exist| not"
              + " found| in catalog|$)");
  private static final Pattern EXISTING =
      Pattern.compile(
          "(?:table or view|[Tt]able|view|schema) [`']?(?:[\\w`]+\\.)*`?(\\w+)[`']? (?:because it"
              + " )?already exists|already exists: (?:\\w+\\.)*(\\w+)");
  private static final Pattern METADATA_TABLE =
      Pattern.compile(
          "\\.`?(snapshots|history|\\w*files|\\w*manifests|\\w*entries|partitions|refs|changes|(branch|tag)_\\w+)\\b`?");

  private static final Pattern MAKES =
      Pattern.compile("(?i)\\bCREATE\\b|writeTo|saveAsTable|TempView");

  private final List<Block> ran = new ArrayList<>();
  private final List<Block> leftOut = new ArrayList<>();
  private @Nullable Block firstError;
  private @Nullable Block trinoWrite;

  void ran(Block block) {
    ran.add(block);
    if (block.language() == Block.Language.TRINO_SQL && !SqlText.onlyReads(block.code())) {
      trinoWrite = block;
    } else if (block.code().matches("(?is).*(REFRESH\\s+TABLE|refreshTable).*")) {
      trinoWrite = null;
    }
  }

  void leftOut(Block block) {
    leftOut.add(block);
  }

  void failed(Block block) {
    firstError = requireNonNullElse(firstError, block);
  }

  /** Whether what is printed from here on can be taken for the truth. */
  boolean isClean() {
    return firstError == null && missedBlock().isEmpty();
  }

  /** Nothing tells what a block would have done, so any that did not run may matter. */
  private Optional<Block> missedBlock() {
    return leftOut.stream().reduce((earlier, later) -> later);
  }

  /** The block that was not run and would have made what this failure lacks. */
  Optional<Block> lacks(Failure failure) {
    return name(MISSING, failure)
        .filter(name -> ran.stream().noneMatch(block -> makes(block, name)))
        .flatMap(name -> leftOut.stream().filter(block -> mentions(block, name)).findFirst());
  }

  /**
   * For a block that the page shows being refused: the one that was not run and takes rights away.
   */
  Optional<Block> mayHaveRevoked(Block block) {
    ExpectedOutput shown = block.claim();
    return shown == null || !EngineError.readsAsRefusal(shown.lines())
        ? Optional.empty()
        : Lists.reverse(leftOut).stream()
            .filter(earlier -> mentions(earlier, "revoke"))
            .findFirst();
  }

  Failure explainError(Failure failure) {
    Optional<Diagnosis> madeEarlier =
        name(EXISTING, failure)
            .flatMap(
                name ->
                    ran.stream()
                        .filter(block -> makes(block, name))
                        .findFirst()
                        .map(
                            block ->
                                new Diagnosis(
                                    "made-earlier",
                                    "The block at line %d has already made %s."
                                        .formatted(block.line(), name),
                                    "Use CREATE OR REPLACE, drop it first, or mark this block as an"
                                        + " alternative.")));
    Optional<Diagnosis> neverMade =
        name(MISSING, failure)
            .filter(name -> firstError == null)
            .map(
                name ->
                    new Diagnosis(
                        "never-made",
                        "Nothing before this block makes %s under this name.".formatted(name),
                        "Correct the name, make it earlier on the page, or give --lab if a lab"
                            + " provides it."));
    return consequence(
        failure.diagnosis() != null
            ? failure
            : madeEarlier.or(() -> neverMade).map(failure::explainedBy).orElse(failure));
  }

  Failure explainOutput(Block block, Failure failure) {

    if (trinoWrite != null && block.language() != Block.Language.TRINO_SQL) {
      return consequence(failure.explainedBy(KnownFault.SPARK_CACHE.diagnosis()));
    }
    if (firstError == null && missedBlock().isPresent()) {
      return failure.saying(
          "%s (possibly because the block at line %d was not run)"
              .formatted(failure.message(), missedBlock().orElseThrow().line()));
    }
    boolean arbitrary =
        block.code().matches("(?is).*\\bLIMIT\\b.*")
            && !block.code().matches("(?is).*(ORDER\\s+BY|orderBy|sort\\().*");
    return consequence(
        arbitrary
            ? failure.saying(
                failure.message() + ". With a LIMIT and no ORDER BY, which rows come may vary")
            : failure);
  }

  Failure consequence(Failure failure) {
    return firstError == null
        ? failure
        : failure.saying(
            "%s (possibly a consequence of the failure at line %d)"
                .formatted(failure.message(), firstError.line()));
  }

  private static Optional<String> name(Pattern pattern, Failure failure) {
    return pattern
        .matcher(METADATA_TABLE.matcher(failure.message()).replaceAll(""))
        .results()
        .map(match -> requireNonNullElse(match.group(1), match.group(2)))
        .findFirst();
  }

  private static boolean makes(Block block, String name) {
    return MAKES.matcher(block.code()).find() && mentions(block, name);
  }

  private static boolean mentions(Block block, String name) {
    return Pattern.compile("(?i)\\b" + name + "\\b").matcher(block.code()).find();
  }
}
