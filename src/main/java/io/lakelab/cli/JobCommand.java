package io.lakelab.cli;

import static java.util.Objects.requireNonNullElse;

import io.lakelab.process.Terminal;
import io.lakelab.result.Exit;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What the commands that write a report have in common. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
abstract class JobCommand implements Callable<Integer> {
  @Mixin EngineOptions engines;

  @ParentCommand private Main main;
  @Spec private CommandSpec command;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for the report (default: reports/${COMMAND-NAME}).")
  private @Nullable Path out;

  abstract Exit run(Terminal terminal, Path out);

  @Override
  public final Integer call() {
    return run(main.terminal(), requireNonNullElse(out, Path.of("reports", command.name()))).code();
  }
}
