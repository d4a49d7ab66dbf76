package io.lakelab.toolchain;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import io.lakelab.process.Cache;
import io.lakelab.process.ChildProcess;
import io.lakelab.process.Workspace;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A Python that has PySpark.
 *
 * @param pyspark the folder of the package
 * @param folders all that the interpreter reads, for a sandbox to let in
 * @param importPath the folders in which it finds packages
 * @param borrowed those of them that it must be told of, in PYTHONPATH
 */
public record Python(
    Path interpreter,
    Path pyspark,
    List<Path> folders,
    List<Path> importPath,
    List<Path> borrowed) {
  /** What every Python of the kit's own has. PySpark does not support pandas 3. */
  private static final List<String> LIGHT =
      List.of("ipython", "jinja2", "pandas=2", "pyarrow", "setuptools");

  /** The packages that are installed once some code needs one of them, by their modules. */
  private static final Map<String, String> HEAVY =
      ImmutableMap.of(
          "matplotlib",
          "matplotlib-base",
          "pyiceberg",
          "pyiceberg",
          "duckdb",
          "python-duckdb",
          "trino",
          "trino-python-client",
          "boto3",
          "boto3");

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
    String chosen = chosen();
    if (!chosen.isEmpty()) {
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
        .filter(python -> python.has("IPython") || Conda.client().isEmpty())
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
            Stream.concat(Stream.of("python=3.11", "pyspark=" + version), LIGHT.stream()).toList(),
            "Running learners' code needs PySpark %s.x: name a Python that has it in LAKELAB_PYTHON, or install micromamba and lakelab will fetch it."
                .formatted(line(spark)));
    return new Python(
        prefix.resolve("bin/python"),
        prefix.resolve("lib/python3.11/site-packages/pyspark"),
        List.of(prefix),
        List.of(prefix.resolve("lib/python3.11/site-packages")),
        List.of());
  }

  /**
   * What must be installed for code that imports these modules, in a lab that asks for these
   * packages. Nothing is added to a Python that the user chose.
   */
  public List<String> lacks(Set<String> modules, List<String> packages) {
    if (!chosen().isEmpty() || Conda.client().isEmpty()) {
      return List.of();
    }
    boolean heavy =
        modules.stream()
            .anyMatch(module -> HEAVY.containsKey(module) && !(packages.isEmpty() && has(module)));
    return Stream.concat(heavy ? HEAVY.values().stream() : Stream.empty(), packages.stream())
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * Another Python, with these packages and this one's PySpark. That is borrowed, since its own
   * package holds NumPy and so Python back, to versions for which others are not built.
   */
  public Python with(List<String> packages, Workspace workspace) {
    List<String> all =
        Stream.of(List.of("python>=3.11,<3.14"), LIGHT, packages).flatMap(List::stream).toList();
    Path prefix =
        Conda.install(
            workspace,
            "python-" + Cache.key(all.toString()),
            all,
            "Cannot install %s from conda-forge. Check the names and the network, or name a Python that has them in LAKELAB_PYTHON."
                .formatted(String.join(", ", packages)));
    Path links = workspace.scratch("pyspark-" + Secrets.randomHex(4));
    try {
      for (String module : List.of("pyspark", "py4j")) {
        Files.createSymbolicLink(links.resolve(module), pyspark.resolveSibling(module));
      }
      Path program = prefix.resolve("bin/python");
      Path own =
          prefix
              .resolve("lib")
              .resolve(program.toRealPath().getFileName())
              .resolve("site-packages");
      return new Python(
          program,
          pyspark,
          Stream.concat(folders.stream(), Stream.of(prefix, links)).toList(),
          List.of(own),
          List.of(links));
    } catch (IOException e) {
      throw LakelabException.unreachable("Cannot set Python up in %s: %s".formatted(prefix, e));
    }
  }

  public boolean has(String module) {
    return importPath.stream().anyMatch(folder -> Files.isDirectory(folder.resolve(module)));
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
                      .toList(),
                  List.of()))
          : Optional.empty();
    }
  }

  private static String chosen() {
    return Strings.nullToEmpty(System.getenv("LAKELAB_PYTHON"));
  }

  private static String name(String spark) {
    return "pyspark-%s-%s".formatted(line(spark), Cache.key(LIGHT.toString()));
  }

  private static String line(String spark) {
    return spark.substring(0, spark.indexOf('.', 2));
  }
}
