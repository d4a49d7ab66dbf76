package io.lakelab.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.process.Cache;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.toolchain.Conda;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/**
 * Programs that some tests need. Without one a test is skipped on a user's machine, and fails in
 * CI.
 */
public final class Tools {
  private Tools() {}

  public static Path require(String program) {
    Optional<Path> path = Conda.onPath(program);
    requireThat(path.isPresent(), program + " is not on the PATH");
    return path.orElseThrow();
  }

  public static void requireThat(boolean condition, String reason) {
    if (System.getenv("CI") == null) {
      Assumptions.assumeTrue(condition, reason);
    }
    assertThat(condition).as(reason).isTrue();
  }

  public static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }

  /** The launcher with nothing on its PATH but what it needs itself. */
  public static Lakelab withBarePath(Lakelab lakelab, Path folder)
      throws IOException, InterruptedException {
    lakelab.run("--version").exits(0);
    Path programs = Files.createDirectory(folder.resolve("bin"));
    for (String program : List.of("dirname", "cat", "find", "head", "mkdir")) {
      Files.createSymbolicLink(programs.resolve(program), require(program));
    }
    return lakelab
        .with("PATH", programs.toString())
        .with("JAVA_HOME", System.getProperty("java.home"));
  }

  /** Waits until no class archive is being written in the background. */
  public static void awaitArchives() {
    await()
        .atMost(Duration.ofMinutes(6))
        .pollDelay(Duration.ZERO)
        .until(
            () ->
                ProcessHandle.allProcesses()
                    .noneMatch(
                        process ->
                            process
                                .info()
                                .commandLine()
                                .orElse("")
                                .contains("worker.ArchiveWriter")));
  }

  /** The sum of some processes' resident memory, as Linux counts it. */
  public static long residentBytes(Stream<ProcessHandle> processes) {
    return processes
        .mapToLong(
            process -> {
              try {
                return 4096
                    * Long.parseLong(
                        Splitter.on(' ')
                            .splitToList(
                                Files.readString(Path.of("/proc/" + process.pid() + "/statm")))
                            .get(1));
              } catch (IOException ended) {
                return 0;
              }
            })
        .sum();
  }

  public static Workspace workspace(Path logs) {
    return new Workspace(Cache.standard(), new Terminal(System.out), logs);
  }

  /** Runs a command that must succeed, and returns its output. */
  @CanIgnoreReturnValue
  public static String run(ProcessBuilder command) throws IOException, InterruptedException {
    Path log = Files.createTempFile("lakelab-test", ".txt");
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      boolean ended = process.waitFor(15, TimeUnit.MINUTES);
      String output = new String(Files.readAllBytes(log), UTF_8);
      assertThat(ended && process.exitValue() == 0)
          .as("%s succeeds, but said:%n%s", command.command(), output)
          .isTrue();
      return output;
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }

  @CanIgnoreReturnValue
  public static String run(Object... command) throws IOException, InterruptedException {
    return run(new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()));
  }
}
