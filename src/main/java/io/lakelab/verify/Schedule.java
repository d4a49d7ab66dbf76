package io.lakelab.verify;

import io.lakelab.engine.Need;
import io.lakelab.engine.SparkEngine;
import io.lakelab.environment.Environment;
import io.lakelab.lab.Lab;
import io.lakelab.report.Summary;
import io.lakelab.result.Check;
import io.lakelab.runtime.Deadline;
import io.lakelab.runtime.Parallel;
import io.lakelab.runtime.Workspace;
import io.lakelab.scenario.Scenario;
import io.lakelab.scenario.ScenarioRunner;
import io.lakelab.steps.World;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Runs a selection's scenarios, several at a time where the environment allows it. */
final class Schedule {
  private final Environment environment;
  private final Workspace workspace;
  private final Map<Scenario, Check> checks = new ConcurrentHashMap<>();

  private Schedule(Environment environment, Workspace workspace) {
    this.environment = environment;
    this.workspace = workspace;
  }

  /**
   * The checks, in the selection's order. A restart leaves Spark cold, so those scenarios run last.
   */
  static List<Check> run(Selection selection, Environment environment, Workspace workspace) {
    Schedule schedule = new Schedule(environment, workspace);
    Predicate<Scenario> restarts = scenario -> scenario.needs().contains(Need.RESTART);
    selection
        .scenarios()
        .forEach(
            (lab, all) ->
                schedule.run(
                    lab.name(),
                    lab,
                    all.stream().filter(restarts.negate()).toList(),
                    environment.scenariosAtOnce(lab)));
    selection
        .scenarios()
        .forEach(
            (lab, all) ->
                schedule.run(
                    lab.name() + ", with a restart of Spark",
                    lab,
                    all.stream().filter(restarts).toList(),
                    1));
    return selection.scenarios().values().stream()
        .flatMap(List::stream)
        .map(schedule.checks::get)
        .toList();
  }

  /**
   * A scenario that overruns its time limit takes Spark with it. Whatever another one showed
   * meanwhile does not count, and that one runs again, alone.
   */
  private void run(String heading, Lab lab, List<Scenario> scenarios, int atOnce) {
    if (scenarios.isEmpty()) {
      return;
    }
    workspace.terminal().line(heading);
    ScenarioRunner runner = new ScenarioRunner(lab);
    if (atOnce > 1 && scenarios.size() > 1) {
      SparkEngine spark = environment.site(lab).spark();
      Parallel.map(
          scenarios,
          atOnce,
          scenario -> {
            int stops = spark.stops();
            Check check = attempt(runner, lab, scenario);
            if (spark.stops() == stops
                || (check.failure() != null && Deadline.isTimeOut(check.failure()))) {
              keep(scenario, check);
            }
            return check;
          });
    }
    scenarios.stream()
        .filter(scenario -> !checks.containsKey(scenario))
        .forEach(scenario -> keep(scenario, attempt(runner, lab, scenario)));
  }

  private Check attempt(ScenarioRunner runner, Lab lab, Scenario scenario) {
    workspace.holdIfInterrupted();
    workspace.terminal().status("  running " + scenario.name());
    return runner
        .run(List.of(scenario), entering -> new World(lab, environment.lend(lab, entering.needs())))
        .get(0);
  }

  private void keep(Scenario scenario, Check check) {
    workspace.holdIfInterrupted();
    checks.put(scenario, check);
    Summary.progress(workspace.terminal(), check);
  }
}
