package io.lakelab.cli;

import io.lakelab.doctor.UpJob;
import io.lakelab.process.Terminal;
import io.lakelab.result.Exit;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "up",
    description = "Keeps a lakehouse running to do a lab on, and prints how to connect.",
    footer = {"", "Examples:", "  lakelab up cars-crud", "  lakelab up --write-env local.yaml"})
final class UpCommand extends JobCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "LAB",
      description = "The lab whose names and fixtures to set up (default: an empty lake).")
  private @Nullable String lab;

  @Option(names = "--lab", paramLabel = "LAB", description = "The same as LAB.")
  private @Nullable String labOption;

  @Option(
      names = "--write-env",
      paramLabel = "FILE",
      description = "Saves an environment file for this lakehouse.")
  private @Nullable Path environmentFile;

  @Override
  Exit run(Terminal terminal, Path out) {
    requireEmbedded("lakelab up");
    UpJob.run(lab(lab == null ? labOption : lab), environmentFile, out, terminal);
    return Exit.HELD;
  }
}
