package io.lakelab.cli;

import io.lakelab.environment.Environments;
import picocli.CommandLine.Option;

/** The option that chooses an environment. */
final class EnvironmentOption {
  @Option(
      names = "--env",
      paramLabel = "ENV",
      description = "embedded (the default), containers, or an environment file.")
  String choice = Environments.EMBEDDED;
}
