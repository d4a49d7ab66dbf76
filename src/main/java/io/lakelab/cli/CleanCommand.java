package io.lakelab.cli;

import io.lakelab.doctor.CleanJob;
import io.lakelab.environment.Environments;
import io.lakelab.process.Terminal;
import io.lakelab.result.Exit;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "clean",
    description = "Removes what a killed run left in an environment.",
    footer = {"", "Example:", "  lakelab clean --env course.yaml"})
final class CleanCommand extends JobCommand {
  @Mixin private EnvironmentOption environment = new EnvironmentOption();

  @Override
  Exit run(Terminal terminal, Path out) {
    return CleanJob.run(Environments.file(environment.choice), out, terminal).exit();
  }
}
