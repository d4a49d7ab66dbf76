package io.lakelab.environment;

import io.lakelab.environment.containers.ContainerEnvironment;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.environment.existing.EnvironmentFile;
import io.lakelab.environment.existing.ExistingEnvironment;
import io.lakelab.process.Workspace;
import io.lakelab.result.LakelabException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens the environment that {@code --env} names. */
public final class Environments {
  public static final String EMBEDDED = "embedded";
  static final String CONTAINERS = "containers";

  private Environments() {}

  public static Environment open(String choice, Workspace workspace) {
    return switch (choice) {
      case EMBEDDED -> new EmbeddedEnvironment(workspace);
      case CONTAINERS -> new ContainerEnvironment(workspace);
      default ->
          new ExistingEnvironment(EnvironmentFile.read(file(choice), System::getenv), workspace);
    };
  }

  /** The environment file that the option names, for a job that works on no other kind. */
  public static Path file(String choice) {
    if (choice.equals(EMBEDDED) || choice.equals(CONTAINERS)) {
      throw LakelabException.badInput("This needs an environment file: give --env FILE.");
    }
    if (!Files.exists(Path.of(choice))) {
      throw LakelabException.badInput(
          "--env takes embedded, containers or an environment file, and there is no file \"%s\"."
              .formatted(choice));
    }
    return Path.of(choice);
  }
}
