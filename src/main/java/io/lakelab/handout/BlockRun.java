package io.lakelab.handout;

import com.google.common.base.Ascii;
import io.lakelab.page.Block;
import io.lakelab.program.CellOutcome;
import io.lakelab.result.Check;
import io.lakelab.result.Failure;
import io.lakelab.result.Status;
import io.lakelab.result.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A block that has been run.
 *
 * @param code its text with the placeholders filled in
 */
record BlockRun(String file, Block block, String code, CellOutcome outcome, long millis) {
  /** The block's check, placed at a line of the page. */
  Check check(int line, @Nullable Failure failure, List<String> tags) {
    Status status = failure == null ? Status.PASSED : Status.FAILED;
    List<Step> shown =
        new ArrayList<>(
            List.of(new Step("The block", "", code.stripTrailing(), status, millis, List.of())));
    if (!outcome.output().isBlank()) {
      shown.add(
          new Step(
              "What it printed",
              "",
              Ascii.truncate(outcome.output().stripTrailing(), 4000, "\n..."),
              status,
              0,
              List.of()));
    }
    String note =
        failure == null && tags.isEmpty() && block.claim() != null
            ? "What follows it at line %d was not taken for its output"
                .formatted(block.claim().line())
            : "";
    return new Check(
        file,
        block.name(),
        file + ":" + line,
        tags,
        status,
        millis,
        failure,
        note,
        shown,
        List.of());
  }
}
