package io.lakelab.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Queues;
import com.google.common.util.concurrent.Uninterruptibles;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A child process whose output goes, masked, to a log file. */
public final class ChildProcess implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ChildProcess.class);
  private static final int LINES_KEPT = 40;
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Process process;
  private final Thread copier;
  private final Queue<String> lastLines =
      Queues.synchronizedQueue(EvictingQueue.create(LINES_KEPT));

  public ChildProcess(ProcessBuilder command, Path log) {
    PrintStream out = new PrintStream(LibraryLog.open(log), true, UTF_8);
    try {
      process = command.redirectErrorStream(true).start();
    } catch (IOException e) {
      out.close();
      throw LakelabException.unreachable(
          requireNonNullElse(e.getMessage(), "Cannot run " + command.command().get(0)));
    }
    copier = BackgroundTask.threads("log").newThread(() -> copy(out));
    copier.start();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public int exitCode() {
    return process.exitValue();
  }

  public boolean endsWithin(Duration limit) {
    try {
      return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** The end of the output, for a process that has stopped. */
  public List<String> lastLines() {
    Uninterruptibles.joinUninterruptibly(copier, Duration.ofSeconds(1));
    return List.copyOf(lastLines);
  }

  /** Kills the process and all that it started. */
  @Override
  public void close() {
    kill(process);
  }

  public static void kill(Process process) {
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    try {
      if (!process.waitFor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
        LOG.warn("Process {} is still running", process.pid());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void copy(PrintStream log) {
    try (log;
        BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        String masked = Secrets.mask(line);
        log.println(masked);
        if (!masked.isBlank() && !masked.startsWith("\tat ")) {
          lastLines.add(masked);
        }
      }

    } catch (IOException e) {
      LOG.debug("The output of process {} ended", process.pid(), e);
    }
  }
}
