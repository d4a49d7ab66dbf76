package io.lakelab.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("quick")
class CacheLockTest {
  private static final String HOLDS = "holds";

  /** Holds one entry for a while, and on another thread waits for the one that the test holds. */
  public static final class OtherRun {
    private OtherRun() {}

    public static void main(String[] arguments) {
      Cache cache = new Cache(Path.of(arguments[0]));
      CompletableFuture<Boolean> wanted =
          cache.locked(
              "theirs",
              () -> {
                CompletableFuture<Boolean> waiting =
                    CompletableFuture.supplyAsync(() -> cache.locked("ours", () -> true));
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(300));
                Files.createFile(cache.root().resolve(HOLDS));
                Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
                return waiting;
              });
      System.exit(wanted.join() ? 0 : 1);
    }
  }

  @Test
  void twoRunsWhoseThreadsWaitForEachOthersEntriesBothGetThem(@TempDir Path folder) {
    Cache cache = new Cache(folder);
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            OtherRun.class.getName(),
            folder.toString());
    command.environment().put("CLASSPATH", System.getProperty("java.class.path"));

    try (ChildProcess other =
        cache.locked(
            "ours",
            () -> {
              ChildProcess started = new ChildProcess(command, folder.resolve("other.log"));
              await()
                  .atMost(Duration.ofMinutes(1))
                  .until(() -> Files.exists(folder.resolve(HOLDS)));
              assertThat(
                      CompletableFuture.supplyAsync(() -> cache.locked("theirs", () -> "got it")))
                  .succeedsWithin(Duration.ofMinutes(1))
                  .isEqualTo("got it");
              return started;
            })) {
      assertThat(other.endsWithin(Duration.ofMinutes(1))).isTrue();
      assertThat(other.exitCode()).as("the exit code, after %s", other.lastLines()).isZero();
    }
  }
}
