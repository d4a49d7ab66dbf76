package io.lakelab.cli;

import io.lakelab.environment.Environments;
import io.lakelab.result.LakelabException;
import picocli.CommandLine.Option;

/** The option that chooses an environment. */
final class EnvironmentOption {
  @Option(
      names = "--env",
      paramLabel = "ENV",
      description = "embedded (the default), containers, or an environment file.")
  String choice = Environments.EMBEDDED;

  void requireEmbedded(String what) {
    if (!choice.equals(Environments.EMBEDDED)) {
      throw LakelabException.badInput(
          what + " runs on the embedded lakehouse only. Leave out --env.");
    }
  }
}
