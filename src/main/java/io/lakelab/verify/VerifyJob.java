package io.lakelab.verify;

import com.google.common.collect.Maps;
import io.lakelab.engine.Need;
import io.lakelab.environment.Environment;
import io.lakelab.environment.Environments;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.report.ReportFolder;
import io.lakelab.result.Check;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Results;
import io.lakelab.scenario.Scenario;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs scenarios on an environment, and reports. Maven and the launcher both come through here. */
public record VerifyJob(Environment environment, Workspace workspace) {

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

  /** The whole job. Bad input is thrown before any engine starts; all else is in the results. */
  public static Results run(Options options, Terminal terminal) {
    Instant started = Instant.now();
    try (ReportFolder output = ReportFolder.claimOrNext(options.out())) {
      Selection selection = options.select();
      try (Workspace workspace = output.workspace(terminal)) {
        Environment environment = Environments.open(options.environment(), workspace);
        return output.conclude(new VerifyJob(environment, workspace).results(selection, started));
      }
    }
  }

  /** One check for each scenario of the selection. */
  public List<Check> checks(Selection selection) {
    try {
      workspace.terminal().status("Starting " + environment.description());
      Map<Lab, Set<Need>> needs = Maps.toMap(selection.scenarios().keySet(), selection::needs);

      environment.prepare(needs);
      needs.forEach(environment::preflight);
    } catch (LakelabException problem) {
      List<Check> checks = new ArrayList<>();
      checks.add(
          Check.failed("Environment", "The environment starts and answers", problem.failure()));
      selection
          .scenarios()
          .forEach(
              (lab, scenarios) -> {
                for (Scenario scenario : scenarios) {
                  String group = lab.name() + ": " + scenario.feature();
                  checks.add(
                      Check.notRun(group, scenario.name(), "The environment is not available"));
                }
              });
      return checks;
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
