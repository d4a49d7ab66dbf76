package io.lakelab.toolchain;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import io.lakelab.process.Cache;
import io.lakelab.process.ChildProcess;
import io.lakelab.process.Workspace;
import io.lakelab.result.LakelabException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A Python that has PySpark.
 *
 * @param pyspark the folder of the package
 * @param folders all that the interpreter reads, for a sandbox to let in
 * @param importPath the folders in which it finds packages
 */
public record Python(Path interpreter, Path pyspark, List<Path> folders, List<Path> importPath) {
  private static final Duration PROBE_LIMIT = Duration.ofSeconds(20);

  /** Prints where PySpark is, its version, and the interpreter's folders, without importing it. */
  private static final String PROBE =
      """
      import importlib.metadata, importlib.util, os, sys
      print(os.path.dirname(importlib.util.find_spec("pyspark").origin))
      print(importlib.metadata.version("pyspark"))
      print(sys.executable, sys.prefix, sys.base_prefix, sep="\\n")
      print(os.pathsep.join(sys.path))
      """;

  /**
   * One whose PySpark is of this Spark's line: LAKELAB_PYTHON, the one on the PATH, or the kit's
   * own.
   */
  public static Python find(String spark, Workspace workspace) {
    String chosen = System.getenv("LAKELAB_PYTHON");
    if (!Strings.isNullOrEmpty(chosen)) {
      return probe(Path.of(chosen), spark, workspace)
          .orElseThrow(
              () ->
                  LakelabException.unreachable(
                      "LAKELAB_PYTHON is no Python with PySpark %s.x: %s"
                          .formatted(line(spark), chosen)));
    }
    if (Conda.has(workspace, name(spark))) {
      return installed(spark, workspace);
    }
    return Conda.onPath("python3")
        .flatMap(python -> probe(python, spark, workspace))
        .orElseGet(() -> installed(spark, workspace));
  }

  /** The kit's own, from conda-forge. PySpark's patch releases all drive the same JVM interface. */
  public static Python installed(String spark, Workspace workspace) {
    String version =
        line(spark).equals(line(PinnedVersions.version("spark")))
            ? PinnedVersions.version("spark")
            : line(spark);
    Path prefix =
        Conda.install(
            workspace,
            name(spark),
            List.of("python=3.11", "pyspark=" + version),
            "Running learners' code needs PySpark %s.x: name a Python that has it in LAKELAB_PYTHON, or install micromamba and lakelab will fetch it."
                .formatted(line(spark)));
    return new Python(
        prefix.resolve("bin/python"),
        prefix.resolve("lib/python3.11/site-packages/pyspark"),
        List.of(prefix),
        List.of(prefix.resolve("lib/python3.11/site-packages")));
  }

  /**
   * Changes with the interpreter and with any package, whose version is in the name of a folder.
   */
  public String fingerprint() {
    Stream<Path> packages =
        importPath.stream()
            .flatMap(
                folder -> Stream.of(requireNonNullElse(folder.toFile().listFiles(), new File[0])))
            .filter(entry -> !entry.getName().equals("__pycache__"))
            .map(File::toPath);
    // A folder's own time changes when Python compiles what is in it.
    return Cache.key(
        Stream.concat(Stream.of(interpreter), packages.sorted())
            .map(
                entry ->
                    Files.isDirectory(entry) ? entry.toString() : Jars.fingerprint(List.of(entry)))
            .collect(joining("\n")));
  }

  private static Optional<Python> probe(Path python, String spark, Workspace workspace) {
    try (ChildProcess child =
        new ChildProcess(
            new ProcessBuilder(python.toString(), "-I", "-c", PROBE),
            workspace.scratch("python").resolve("probe.log"))) {
      if (!child.endsWithin(PROBE_LIMIT) || child.exitCode() != 0) {
        return Optional.empty();
      }
      List<String> lines = child.lastLines();
      return lines.size() == 6 && lines.get(1).startsWith(line(spark) + ".")
          ? Optional.of(
              new Python(
                  Path.of(lines.get(2)),
                  Path.of(lines.get(0)),
                  lines.subList(3, 5).stream().distinct().map(Path::of).toList(),
                  Splitter.on(File.pathSeparator)
                      .splitToStream(lines.get(5))
                      .map(Path::of)
                      .toList()))
          : Optional.empty();
    }
  }

  private static String name(String spark) {
    return "pyspark-" + line(spark);
  }

  private static String line(String spark) {
    return spark.substring(0, spark.indexOf('.', 2));
  }
}
