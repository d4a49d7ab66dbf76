package io.lakelab.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.lakelab.process.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Kills a process tree that takes too much memory or too many processes, which bubblewrap allows.
 */
public final class ResourceLimiter implements AutoCloseable {
  public static final int MOST_PROCESSES = 64;
  public static final long MOST_MEMORY_BYTES = 3L << 30;

  private static final Duration INTERVAL = Duration.ofMillis(200);
  private static final Pattern PRIVATE_KILOBYTES = Pattern.compile("Rss(?:Anon|Shmem):\\s+(\\d+)");
  private static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("lakelab-watch").build());

  private final Process process;
  private final Future<?> polling;
  private volatile @Nullable String breach;

  public ResourceLimiter(Process process) {
    this.process = process;
    this.polling =
        TIMER.scheduleWithFixedDelay(
            this::look, INTERVAL.toMillis(), INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** The limit for which the tree was killed, if it was. */
  public Optional<String> breach() {
    return Optional.ofNullable(breach);
  }

  /** Kills the tree. */
  @Override
  public void close() {
    polling.cancel(false);
    ChildProcess.kill(process);
  }

  private void look() {
    List<ProcessHandle> tree =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    if (tree.size() > MOST_PROCESSES) {
      breach = "It started more than %d processes".formatted(MOST_PROCESSES);
    } else if (tree.stream().mapToLong(ResourceLimiter::memory).sum() > MOST_MEMORY_BYTES) {
      breach = "It took more than %d GB of memory".formatted(MOST_MEMORY_BYTES >> 30);
    }
    if (breach != null) {
      close();
    }
  }

  private static long memory(ProcessHandle member) {
    try {
      return PRIVATE_KILOBYTES
          .matcher(
              new String(Files.readAllBytes(Path.of("/proc/" + member.pid() + "/status")), UTF_8))
          .results()
          .mapToLong(match -> Long.parseLong(match.group(1)) << 10)
          .sum();
    } catch (IOException endedOrNotLinux) {
      return 0;
    }
  }
}
