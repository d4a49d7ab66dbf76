package io.lakelab.cli;

import static java.util.Objects.requireNonNullElse;

import io.lakelab.environment.Environments;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import io.lakelab.process.Terminal;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What the commands that write a report have in common. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
abstract class JobCommand implements Callable<Integer> {

  @ParentCommand private Main main;
  @Spec private CommandSpec command;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for the report (default: reports/${COMMAND-NAME}).")
  private @Nullable Path out;

  @Option(
      names = "--env",
      paramLabel = "ENV",
      description = "embedded (the default), containers, or an environment file.")
  String environment = Environments.EMBEDDED;

  @Option(
      names = "--spark",
      paramLabel = "VERSION",
      description = "Spark's version, in place of the lab's.")
  @Nullable String spark;

  @Option(
      names = "--iceberg",
      paramLabel = "VERSION",
      description = "The version of Spark's Iceberg runtime, in place of the lab's.")
  @Nullable String iceberg;

  abstract Exit run(Terminal terminal, Path out);

  @Override
  public final Integer call() {
    return run(main.terminal(), requireNonNullElse(out, Path.of("reports", command.name()))).code();
  }

  /** The named lab or, for null, an empty one, on the chosen versions. */
  final Lab lab(@Nullable String name) {
    Lab lab = name == null ? Lab.blank() : LabFolders.find(name);
    return lab.on(lab.versions().unless(spark, iceberg));
  }

  final void requireEmbedded(String what) {
    if (!environment.equals(Environments.EMBEDDED)) {
      throw LakelabException.badInput(
          what + " runs on the embedded lakehouse only. Leave out --env.");
    }
  }
}
