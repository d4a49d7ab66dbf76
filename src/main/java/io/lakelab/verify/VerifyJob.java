package io.lakelab.verify;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.lakelab.engine.Need;
import io.lakelab.environment.Environment;
import io.lakelab.environment.Environments;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.report.ReportFolder;
import io.lakelab.report.TerminalSummary;
import io.lakelab.result.Check;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Results;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs scenarios on an environment, and reports. Maven and the launcher both come through here. */
public final class VerifyJob {
  private final Environment environment;
  private final Workspace workspace;

  /**
   * What to verify.
   *
   * @param labs names or folders; none means every lab
   * @param spark a version in place of the labs' own, or null; likewise iceberg
   */
  public record Options(
      List<String> labs,
      String tags,
      String environment,
      @Nullable String spark,
      @Nullable String iceberg,
      Path out) {
    Selection select() {
      return Selection.of(
          LabFolders.find(labs).stream()
              .map(lab -> lab.on(lab.versions().unless(spark, iceberg)))
              .toList(),
          tags);
    }
  }

  public VerifyJob(Environment environment, Workspace workspace) {
    this.environment = environment;
    this.workspace = workspace;
  }

  /** The whole job. Bad input is thrown before any engine starts; all else is in the results. */
  public static Results run(Options options, Terminal terminal) {
    Instant started = Instant.now();
    try (ReportFolder output = ReportFolder.claimOrNext(options.out())) {
      Selection selection = options.select();
      try (Workspace workspace = output.workspace(terminal)) {
        Results results =
            output.write(
                new VerifyJob(Environments.open(options.environment(), workspace), workspace)
                    .results(selection, started));
        TerminalSummary.print(terminal, results, output.index());
        return results;
      }
    }
  }

  /** One check for each scenario of the selection. */
  public List<Check> checks(Selection selection) {
    try {
      workspace.terminal().status("Starting " + environment.description());
      Map<Lab, Set<Need>> needs =
          ImmutableMap.copyOf(
              Maps.transformValues(
                  selection.scenarios(),
                  scenarios ->
                      scenarios.stream()
                          .flatMap(scenario -> scenario.needs().stream())
                          .collect(Collectors.toSet())));
      environment.prepare(needs);
      needs.forEach(environment::preflight);
    } catch (LakelabException problem) {
      Stream<Check> left =
          selection.scenarios().entrySet().stream()
              .flatMap(
                  lab ->
                      lab.getValue().stream()
                          .map(
                              scenario ->
                                  Check.notRun(
                                      lab.getKey().name() + ": " + scenario.feature(),
                                      scenario.name(),
                                      "The environment is not available")));
      return Stream.concat(
              Stream.of(
                  Check.failed(
                      "Environment", "The environment starts and answers", problem.failure())),
              left)
          .toList();
    }
    return ScenarioScheduler.run(selection, environment, workspace);
  }

  Results results(Selection selection, Instant started) {
    List<Check> checks = checks(selection);
    return Results.of(
        "verify",
        selection.subject(),
        environment.description(),
        environment.versions(),
        started,
        checks);
  }
}
