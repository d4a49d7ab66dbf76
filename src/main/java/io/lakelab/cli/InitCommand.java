package io.lakelab.cli;

import io.lakelab.init.InitJob;
import io.lakelab.init.solution.LabFromSolution;
import io.lakelab.result.LakelabException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "init",
    description = "Makes a lab from a solution and its data, under features/ and fixtures/ here.",
    footer = {
      "",
      "Examples:",
      "  lakelab init week5 --solution week5.ipynb --data data/",
      "  lakelab init weather --data stations.csv"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class InitCommand implements Runnable {
  @ParentCommand private Main main;

  @Parameters(
      paramLabel = "NAME",
      index = "0",
      description = "The lab's name, such as weather-stations.")
  private String name;

  @Option(
      names = "--solution",
      paramLabel = "FILE",
      description = "A notebook, script or SQL file (default: a lab that loads one data file).")
  private @Nullable Path solution;

  @Option(
      names = "--data",
      paramLabel = "PATH",
      arity = "1..*",
      description =
          "The files and folders that the solution reads. Without one, a CSV or Parquet file.")
  private List<Path> data = new ArrayList<>();

  @Option(
      names = "--hidden-data",
      paramLabel = "PATH",
      arity = "1..*",
      description = "The same files with other rows (default: made from the first).")
  private List<Path> hiddenData = new ArrayList<>();

  @Override
  public void run() {
    Path here = Path.of("").toAbsolutePath();
    if (solution != null) {
      InitJob.fromSolution(
          name, new LabFromSolution.Sources(solution, data, hiddenData), here, main.terminal());
    } else if (data.size() > 1 || !hiddenData.isEmpty()) {
      throw LakelabException.badInput(
          "Several data files, or hidden data, need a --solution that reads them.");
    } else {
      InitJob.fromData(name, data.isEmpty() ? null : data.get(0), here, main.terminal());
    }
  }
}
