package io.lakelab.cli;

import io.lakelab.doctor.DoctorJob;
import io.lakelab.environment.Environments;
import io.lakelab.environment.existing.Roster;
import io.lakelab.process.Terminal;
import io.lakelab.result.Exit;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description =
        "Probes an environment layer by layer, and names the cause and fix of each fault.",
    footer = {
      "",
      "Examples:",
      "  lakelab doctor --env course.yaml",
      "  lakelab doctor --env course.yaml --lab cars-crud --roster class.csv"
    })
final class DoctorCommand extends JobCommand {
  @Option(
      names = "--lab",
      paramLabel = "LAB",
      description = "Also checks, read-only, that what this lab needs is in place.")
  private @Nullable String lab;

  @Option(
      names = "--roster",
      paramLabel = "FILE",
      description =
          "A CSV file whose columns fill the environment file's variables. Each row is probed.")
  private @Nullable Path roster;

  @Override
  Exit run(Terminal terminal, Path out) {
    DoctorJob doctor = new DoctorJob(lab(lab), terminal);
    return (roster == null
            ? doctor.examine(environment, out)
            : doctor.examine(Roster.read(roster, Environments.file(environment)), out))
        .exit();
  }
}
