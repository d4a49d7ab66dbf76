package io.lakelab.cli;

import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose engine versions. */
final class EngineOptions {
  @Option(
      names = "--spark",
      paramLabel = "VERSION",
      description = "Spark's version, in place of the lab's.")
  @Nullable String spark;

  @Option(
      names = "--iceberg",
      paramLabel = "VERSION",
      description = "The version of Spark's Iceberg runtime, in place of the lab's.")
  @Nullable String iceberg;

  Lab labOrBlank(@Nullable String name) {
    return applyTo(name == null ? Lab.blank() : LabFolders.find(name));
  }

  Lab applyTo(Lab lab) {
    return lab.on(lab.versions().unless(spark, iceberg));
  }
}
