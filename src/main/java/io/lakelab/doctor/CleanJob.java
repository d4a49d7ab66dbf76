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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Removes what killed runs left in someone's own environment. */
public final class CleanJob {
  private static final String GROUP = "Leftovers";

  private CleanJob() {}

  public static Results run(Path environmentFile, Path out, Terminal terminal) {

    try (ReportFolder output = ReportFolder.claimOrNext(out);
        Workspace workspace = output.workspace(terminal)) {
      ExistingEnvironment environment =
          new ExistingEnvironment(EnvironmentFile.read(environmentFile, System::getenv), workspace);
      environment.preflight(Lab.blank(), Set.of());
      List<LeftoverLake> leftovers = environment.leftovers();
      String found = "Looked for lakes that were not given back, and found " + leftovers.size();
      List<Check> checks = new ArrayList<>(List.of(Check.passed(GROUP, found)));
      leftovers.forEach(leftover -> checks.add(remove(leftover)));
      checks.forEach(check -> TerminalSummary.progress(terminal, check));
      return output.conclude(
          output.results(
              "clean", "what killed runs left", environment.description(), Map.of(), checks));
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
