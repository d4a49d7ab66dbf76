package io.lakelab.doctor;

import io.lakelab.environment.existing.EnvironmentFile;
import io.lakelab.environment.existing.ExistingEnvironment;
import io.lakelab.environment.existing.LeftoverLake;
import io.lakelab.lab.Lab;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.report.ReportFolder;
import io.lakelab.report.TerminalSummary;
import io.lakelab.result.Check;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Results;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Removes what killed runs left in someone's own environment. */
public final class CleanJob {
  private static final String GROUP = "Leftovers";

  private CleanJob() {}

  public static Results run(Path environmentFile, Path out, Terminal terminal) {
    Instant started = Instant.now();
    try (ReportFolder output = ReportFolder.claimOrNext(out);
        Workspace workspace = output.workspace(terminal)) {
      ExistingEnvironment environment =
          new ExistingEnvironment(EnvironmentFile.read(environmentFile, System::getenv), workspace);
      environment.preflight(Lab.blank(), Set.of());
      List<LeftoverLake> leftovers = environment.leftovers();
      List<Check> checks =
          Stream.concat(
                  Stream.of(
                      Check.passed(
                          GROUP,
                          "Looked for lakes that were not given back, and found "
                              + leftovers.size())),
                  leftovers.stream().map(CleanJob::remove))
              .toList();
      checks.forEach(check -> TerminalSummary.progress(terminal, check));
      Results results =
          output.write(
              Results.of(
                  "clean",
                  "what killed runs left",
                  environment.description(),
                  Map.of(),
                  started,
                  checks));
      TerminalSummary.print(terminal, results, output.index());
      return results;
    }
  }

  private static Check remove(LeftoverLake leftover) {
    String name = "Remove " + leftover;
    if (leftover.mayBeInUse()) {
      return Check.notRun(
          GROUP, name, "Its run is still going, or began on another machine within the hour");
    }
    try {
      leftover.remove();
      return Check.passed(GROUP, name);
    } catch (LakelabException problem) {
      return Check.failed(GROUP, name, problem.failure());
    }
  }
}
