package io.lakelab.environment.existing;

import static java.util.Objects.requireNonNullElse;

import io.lakelab.environment.SparkEngines;
import io.lakelab.process.Workspace;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The environment of each row of a roster. Rows that name the same Spark share it. */
public final class RosterEnvironments {
  private static final int ROWS_AT_ONCE = 8;

  /** Each row with a Spark of its own costs a JVM. */
  private static final int SPARKS_AT_ONCE = 3;

  private final Roster roster;
  private final Workspace workspace;
  private final @Nullable SparkEngines shared;

  /** Refuses a roster in which no row completes the environment file. */
  public RosterEnvironments(Roster roster, Workspace workspace) {
    this.roster = roster;
    this.workspace = workspace;
    Collection<EnvironmentConfig> usable = roster.lakehouses().values();
    EnvironmentConfig first =
        usable.stream().findFirst().orElseGet(() -> roster.lakehouse(roster.entries().get(0)));
    this.shared =
        usable.stream().allMatch(other -> other.spark().equals(first.spark()))
            ? ExistingEnvironment.sparksFor(first, workspace)
            : null;
  }

  /** How many rows may be worked on at a time. */
  public int atOnce() {
    return shared == null ? SPARKS_AT_ONCE : ROWS_AT_ONCE;
  }

  /** Does some work in a row's environment. A row that does not complete the file is thrown. */
  public <T> T in(Roster.Entry entry, Function<ExistingEnvironment, T> work) {
    workspace.holdIfInterrupted();
    EnvironmentConfig lakehouse = roster.lakehouse(entry);
    try (SparkEngines own = ExistingEnvironment.sparksFor(lakehouse, workspace)) {
      return work.apply(
          new ExistingEnvironment(lakehouse, workspace, requireNonNullElse(shared, own)));
    }
  }
}
