package io.lakelab.cli;

import io.lakelab.process.Terminal;
import io.lakelab.result.Exit;
import io.lakelab.verify.VerifyJob;
import io.lakelab.verify.WatchJob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = "Runs labs' features on an environment, and writes a report.",
    footer = {
      "",
      "Examples:",
      "  lakelab verify",
      "  lakelab verify cars-crud --tags @core",
      "  lakelab verify --spark 4.1.2",
      "  lakelab verify --env course.yaml"
    })
final class VerifyCommand extends JobCommand {
  @Parameters(
      paramLabel = "LAB",
      description = "A name under features/ or a lab's folder (default: every lab).")
  private List<String> labs = new ArrayList<>();

  @Option(
      names = "--tags",
      paramLabel = "EXPRESSION",
      description = "Only the scenarios that match, such as \"@core and not @slow\".")
  private String tags = "";

  @Option(
      names = "--watch",
      description = "Keeps the engines warm, and runs what each edit changes.")
  private boolean watch;

  @Override
  Exit run(Terminal terminal, Path out) {
    VerifyJob.Options options = new VerifyJob.Options(labs, tags, environment, spark, iceberg, out);
    if (watch) {
      WatchJob.run(options, terminal);
    }
    return VerifyJob.run(options, terminal).exit();
  }
}
