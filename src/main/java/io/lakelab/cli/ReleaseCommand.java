package io.lakelab.cli;

import io.lakelab.process.Terminal;
import io.lakelab.release.ReleaseJob;
import io.lakelab.result.Exit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "release",
    description = "Checks features, handout and rubric on each pair of versions in a lab's matrix.",
    footer = {
      "",
      "Examples:",
      "  lakelab release",
      "  lakelab release cars-crud --spark 4.1.2 --baseline reports/last-release"
    })
final class ReleaseCommand extends JobCommand {
  @Parameters(
      paramLabel = "LAB",
      description = "A name under features/ or a lab's folder (default: every lab).")
  private List<String> labs = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "DIR",
      description = "An earlier release's report, to compare with.")
  private @Nullable Path baseline;

  @Option(
      names = "--trusted",
      description = "Runs solutions and mistakes without a sandbox. Only for code of your own.")
  private boolean trusted;

  @Override
  Exit run(Terminal terminal, Path out) {
    requireEmbedded("lakelab release");
    return ReleaseJob.run(
            new ReleaseJob.Options(labs, spark, iceberg, baseline, trusted, out), terminal)
        .exit();
  }
}
