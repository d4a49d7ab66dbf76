package io.lakelab.program;

import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.environment.LocalSpark;
import io.lakelab.lab.Lab;
import io.lakelab.process.BackgroundTask;
import io.lakelab.process.Workspace;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import io.lakelab.sandbox.Sandbox;
import io.lakelab.sandbox.SandboxSession;
import io.lakelab.toolchain.Jvm;
import io.lakelab.toolchain.Python;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What every program of a run on one lab shares: Python, Spark's JVM, and the kind of sandbox. */
public final class ProgramRuntime {
  private static final List<String> RUNNER =
      List.of("__init__", "__main__", "cells", "errors", "redirect", "relay", "source");

  private final Lab lab;
  private final Workspace workspace;
  private final Sandbox sandbox;
  private final BackgroundTask<Python> python;
  private final BackgroundTask<Jvm> jvm;
  private final Path runner;

  /** Whose code it is, which decides how much is forgiven. */
  public enum Author {
    /** Whose own account's names lead to the private lake. */
    STUDENT,
    /** Like a student, but trusted to say which classes the JVM's archive should hold. */
    SOLUTION,
    /** Whose names must be the lab's, and whose rows are all wanted. */
    HANDOUT
  }

  public ProgramRuntime(Lab lab, Workspace workspace, Sandbox sandbox) {
    this.lab = lab;
    this.workspace = workspace;
    this.sandbox = sandbox;
    this.python =
        new BackgroundTask<>("python", () -> Python.find(lab.versions().spark(), workspace));
    this.jvm = new BackgroundTask<>("jvm", () -> LocalSpark.jvm(lab, workspace));
    this.runner = workspace.scratch("runner-" + Secrets.randomHex(4));
    try {
      Path folder = Files.createDirectory(runner.resolve("lakelab_runner"));
      for (String module : RUNNER) {
        Resources.asByteSource(
                Resources.getResource(ProgramRuntime.class, "lakelab_runner/" + module + ".py"))
            .copyTo(MoreFiles.asByteSink(folder.resolve(module + ".py")));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Changes with the Python, its packages or the kind of sandbox that programs get. */
  public String fingerprint() {
    return python.get().fingerprint() + (sandbox.isTrusting() ? " trusted" : " sandboxed");
  }

  /** Begins to find Python and Spark's jars, without waiting for them. */
  public void warmUp() {
    python.start();
    jvm.start();
  }

  /** Starts an interpreter with a JVM of its own, in a working folder that holds these files. */
  public Interpreter start(Endpoints endpoints, Map<String, Path> files, Author author) {
    warmUp();
    Python found = python.get();
    Jvm spark = jvm.get();
    Path folder = workspace.scratch("job-" + Secrets.randomHex(6));
    RunnerConfig config = new RunnerConfig(lab, endpoints, author);
    boolean lists = author == Author.SOLUTION || (author == Author.HANDOUT && sandbox.isTrusting());
    List<Path> readable =
        Stream.of(List.of(runner, folder), found.folders(), spark.reads())
            .flatMap(List::stream)
            .toList();
    SandboxSession sandboxSession =
        sandbox.sandboxSession(
            new Sandbox.Reach(
                readable, lists ? List.of(spark.classLists()) : List.of(), config.ports()));
    try {
      List<String> flags = new ArrayList<>(config.systemProperties());
      flags.addAll(LocalSpark.flags(folder));
      if (!lab.fixtures().areLarge()) {
        flags.add(Jvm.LITTLE_INLINING);
      }
      if (lists) {
        flags.add(spark.listingFlag());
      } else if (author == Author.STUDENT) {
        // The worker that scored the lab's solution came first, and discards a damaged archive.
        flags.add(Jvm.TRUST_ARCHIVE);
      }
      List<String> java =
          spark.words(
              "org.apache.spark.api.python.PythonGatewayServer",
              flags,
              List.of(),
              folder,
              sandboxSession.temporary());
      Files.writeString(folder.resolve("job.json"), config.json(java, sandboxSession.sockets()));
      copy(files, Files.createDirectory(folder.resolve("files")));
      Map<String, String> variables = new HashMap<>(config.variables());
      variables.putAll(
          Map.of(
              "PYTHONPATH",
              runner.toString(),
              "PYTHONDONTWRITEBYTECODE",
              "1",
              "PYSPARK_PYTHON",
              found.interpreter().toString(),
              "OPENBLAS_NUM_THREADS",
              "1"));
      RunnerConnection connection =
          new RunnerConnection(
              sandboxSession.command(
                  List.of(
                      found.interpreter().toString(),
                      "-s",
                      "-m",
                      "lakelab_runner",
                      folder.toString()),
                  variables),
              () -> {
                sandboxSession.close();
                Workspace.delete(folder);
              },
              workspace);
      return new Interpreter(
          connection,
          new Lake(endpoints, LakeNames.literal(lab), lab, Set.of(), Lake.Keeper.NONE),
          config);
    } catch (IOException e) {
      sandboxSession.close();
      throw LakelabException.unreachable("Cannot start Python: " + e);
    }
  }

  private static void copy(Map<String, Path> files, Path folder) throws IOException {
    for (Map.Entry<String, Path> file : files.entrySet()) {
      try {
        Path target = folder.resolve(file.getKey()).normalize();
        if (target.startsWith(folder)) {
          Files.createDirectories(target.getParent());
          Files.copy(file.getValue(), target);
        }
      } catch (InvalidPathException | FileSystemException unfitName) {
        // The code that is run comes in cells. A file with a name that this system lacks is only
        // data.
      }
    }
  }
}
