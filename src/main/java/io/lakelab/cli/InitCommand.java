package io.lakelab.cli;

import io.lakelab.init.InitJob;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "init",
    description = "Starts a lab that already passes, under features/ and fixtures/ here.",
    footer = {"", "Example:", "  lakelab init weather --data stations.csv"})
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class InitCommand implements Runnable {
  @ParentCommand private Main main;

  @Parameters(paramLabel = "NAME", description = "The lab's name, such as weather-stations.")
  private String name;

  @Option(
      names = "--data",
      paramLabel = "FILE",
      description = "A CSV or Parquet file of your own (default: three sample rows).")
  private @Nullable Path data;

  @Override
  public void run() {
    InitJob.run(name, data, Path.of("").toAbsolutePath(), main.terminal());
  }
}
