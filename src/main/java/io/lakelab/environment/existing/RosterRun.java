package io.lakelab.environment.existing;

import static java.util.Objects.requireNonNull;

import io.lakelab.environment.SparkEngines;
import io.lakelab.process.Parallel;
import io.lakelab.process.Workspace;
import io.lakelab.result.LakelabException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Does some work in each row's environment, several rows at a time. */
public final class RosterRun {
  private static final int ROWS_AT_ONCE = 8;

  /** Each row with a Spark of its own costs a JVM. */
  private static final int SPARKS_AT_ONCE = 3;

  private RosterRun() {}

  /**
   * The outcome of each row, in the roster's order.
   *
   * @param unusable makes the outcome of a row that does not complete the environment file
   */
  public static <T> List<T> each(
      Roster roster,
      Workspace workspace,
      BiFunction<Roster.Entry, ExistingEnvironment, T> work,
      BiFunction<Roster.Entry, LakelabException, T> unusable) {
    Map<Roster.Entry, EnvironmentConfig> lakehouses = new LinkedHashMap<>();
    Map<Roster.Entry, LakelabException> problems = new LinkedHashMap<>();
    for (Roster.Entry entry : roster.entries()) {
      try {
        lakehouses.put(entry, roster.lakehouse(entry));
      } catch (LakelabException problem) {
        problems.put(
            entry, roster.sheet().error(entry.row(), "With this row: " + problem.getMessage()));
      }
    }
    if (lakehouses.isEmpty()) {
      throw problems.values().iterator().next();
    }
    boolean oneSpark =
        lakehouses.values().stream().map(EnvironmentConfig::spark).distinct().count() == 1;
    SparkEngines common =
        ExistingEnvironment.sparksFor(lakehouses.values().iterator().next(), workspace);
    return Parallel.map(
        roster.entries(),
        oneSpark ? ROWS_AT_ONCE : SPARKS_AT_ONCE,
        entry -> {
          workspace.holdIfInterrupted();
          EnvironmentConfig lakehouse = lakehouses.get(entry);
          if (lakehouse == null) {
            return unusable.apply(entry, requireNonNull(problems.get(entry)));
          }
          try (SparkEngines own = ExistingEnvironment.sparksFor(lakehouse, workspace)) {
            return work.apply(
                entry, new ExistingEnvironment(lakehouse, workspace, oneSpark ? common : own));
          }
        });
  }
}
