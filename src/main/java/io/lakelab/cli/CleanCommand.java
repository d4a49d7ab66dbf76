package io.lakelab.cli;

import io.lakelab.doctor.CleanJob;
import io.lakelab.environment.Environments;
import io.lakelab.process.Terminal;
import io.lakelab.result.Exit;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(
    name = "clean",
    description = "Removes what a killed run left in an environment.",
    footer = {"", "Example:", "  lakelab clean --env course.yaml"})
final class CleanCommand extends JobCommand {
  @Override
  Exit run(Terminal terminal, Path out) {
    return CleanJob.run(Environments.file(environment), out, terminal).exit();
  }
}
