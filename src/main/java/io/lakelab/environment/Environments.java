package io.lakelab.environment;

import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.result.Problem;
import io.lakelab.runtime.Workspace;

/** Opens the environment that {@code --env} names. */
public final class Environments {
  public static final String EMBEDDED = "embedded";

  private Environments() {}

  public static Environment open(String choice, Workspace workspace) {
    if (choice.equals(EMBEDDED)) {
      return new EmbeddedEnvironment(workspace);
    }
    throw Problem.badInput("Unknown environment \"%s\".".formatted(choice));
  }
}
