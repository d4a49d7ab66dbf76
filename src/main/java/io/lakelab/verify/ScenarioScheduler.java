package io.lakelab.verify;

import static java.util.Objects.requireNonNull;

import io.lakelab.engine.Need;
import io.lakelab.engine.spark.SparkEngine;
import io.lakelab.environment.Environment;
import io.lakelab.lab.Lab;
import io.lakelab.process.Deadline;
import io.lakelab.process.Parallel;
import io.lakelab.process.Workspace;
import io.lakelab.protocol.Wire;
import io.lakelab.report.TerminalSummary;
import io.lakelab.result.Check;
import io.lakelab.scenario.Scenario;
import io.lakelab.scenario.ScenarioRunner;
import io.lakelab.steps.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Runs a selection's scenarios, several at a time where the environment allows it. */
final class ScenarioScheduler {
  private final Environment environment;
  private final Workspace workspace;
  private final Map<Scenario, Check> checks = new ConcurrentHashMap<>();
  private final Queue<Entry> unprinted;
  private String heading = "";

  private record Entry(Lab lab, ScenarioRunner runner, Scenario scenario) {
    boolean restarts() {
      return scenario.needs().contains(Need.RESTART);
    }

    String heading() {
      return lab.name() + (restarts() ? ", with a restart of Spark" : "");
    }
  }

  private ScenarioScheduler(Environment environment, Workspace workspace, List<Entry> order) {
    this.environment = environment;
    this.workspace = workspace;
    this.unprinted = new ArrayDeque<>(order);
  }

  /**
   * The checks, in the selection's order. A restart leaves Spark cold, so those scenarios run last.
   */
  static List<Check> run(Selection selection, Environment environment, Workspace workspace) {
    List<Entry> entries = new ArrayList<>();
    for (Map.Entry<Lab, List<Scenario>> own : selection.scenarios().entrySet()) {
      ScenarioRunner runner = new ScenarioRunner(own.getKey());
      own.getValue().forEach(scenario -> entries.add(new Entry(own.getKey(), runner, scenario)));
    }

    List<Entry> order = entries.stream().sorted(Comparator.comparing(Entry::restarts)).toList();
    ScenarioScheduler schedule = new ScenarioScheduler(environment, workspace, order);
    schedule.batches(order).forEach(schedule::run);
    return entries.stream().map(Entry::scenario).map(schedule.checks::get).toList();
  }

  /** Cuts the order into stretches, in each of which any scenario may run beside any other. */
  private List<List<Entry>> batches(List<Entry> order) {
    List<List<Entry>> batches = new ArrayList<>();
    Set<Lab> company = new HashSet<>();
    for (Entry entry : order) {
      if (batches.isEmpty() || entry.restarts() || !mayJoin(entry.lab(), company)) {
        batches.add(new ArrayList<>());
        company.clear();
      }
      batches.get(batches.size() - 1).add(entry);
      company.add(entry.lab());
    }
    return batches;
  }

  private boolean mayJoin(Lab lab, Set<Lab> company) {
    return (company.contains(lab) ? Stream.of(lab) : company.stream())
        .allMatch(other -> environment.mayRunTogether(lab, other));
  }

  /**
   * A scenario that overruns its time limit takes Spark with it. Whatever the others showed
   * meanwhile does not count.
   */
  private void run(List<Entry> batch) {
    Parallel.mapWithSecondTry(
        batch,
        Wire.CONNECTIONS,
        (entry, turn) -> {
          SparkEngine spark = environment.endpoints(entry.lab()).spark();
          long endings = spark.endings();
          Check check = attempt(entry);
          boolean counts =
              turn == Parallel.Try.LAST
                  || batch.size() == 1
                  || spark.endings() == endings
                  || (check.failure() != null && Deadline.isTimeOut(check.failure()));
          return counts ? Optional.of(keep(entry, check)) : Optional.empty();
        });
  }

  private Check attempt(Entry entry) {
    workspace.holdIfInterrupted();
    workspace.terminal().status("  running " + entry.scenario().name());
    Lab lab = entry.lab();
    ScenarioRunner.Host host = scenario -> new World(lab, environment.lend(lab, scenario.needs()));
    return entry.runner().run(List.of(entry.scenario()), host).get(0);
  }

  /** Verdicts are printed in order, whichever scenario ends first. */
  private synchronized Check keep(Entry entry, Check check) {
    workspace.holdIfInterrupted();
    checks.put(entry.scenario(), check);
    while (!unprinted.isEmpty() && checks.containsKey(unprinted.element().scenario())) {
      Entry next = unprinted.remove();
      if (!next.heading().equals(heading)) {
        heading = next.heading();
        workspace.terminal().line(heading);
      }
      TerminalSummary.progress(workspace.terminal(), requireNonNull(checks.get(next.scenario())));
    }
    return check;
  }
}
