package io.lakelab.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.result.Secrets;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one run has on this machine: a scratch folder, a log folder and the things that it started.
 * Closing it, or Ctrl-C, stops them in reverse order.
 */
public final class Workspace implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Workspace.class);

  private final Cache cache;
  private final Terminal terminal;
  private final Path logs;
  private final Path scratch;
  private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
  private final Runnable onInterrupt = this::interrupt;
  private volatile boolean interrupted;

  public Workspace(Cache cache, Terminal terminal, Path logs) {
    this.cache = cache;
    this.terminal = terminal;
    this.logs = logs;
    this.scratch = cache.locked("runs", this::claimScratch);
    own(LibraryLog.writeTo(log("lakelab")));

    InterruptHandler.add(onInterrupt);
  }

  public Cache cache() {
    return cache;
  }

  public Terminal terminal() {
    return terminal;
  }

  /** The log file of one part, beside the report. */
  public Path log(String part) {
    return logs.resolve(part + ".log");
  }

  public PrintStream openLog(String part) {
    return new PrintStream(LibraryLog.open(log(part)), true, UTF_8);
  }

  /** A folder that is deleted when the run ends. */
  public Path scratch(String name) {
    try {
      return Files.createDirectories(scratch.resolve(name));
    } catch (IOException e) {
      throw cache.unusable(e);
    }
  }

  /** Such a folder that nobody has had before. */
  public Path newScratch(String purpose) {
    return scratch(purpose + "-" + Secrets.randomHex(6));
  }

  /** Closes the thing when the run ends, before all that was owned earlier. */
  @CanIgnoreReturnValue
  public <T extends AutoCloseable> T own(T thing) {
    owned.push(thing);
    return thing;
  }

  /** Forgets a thing that has been closed early. */
  public void disown(AutoCloseable thing) {
    owned.remove(thing);
  }

  public boolean isInterrupted() {
    return interrupted;
  }

  /**
   * After Ctrl-C, waits here for the JVM to end. What fails from then on says nothing about the lab
   * or the student, and must not be recorded.
   */
  public void holdIfInterrupted() {
    if (interrupted) {
      Uninterruptibles.sleepUninterruptibly(ChronoUnit.DAYS.getDuration());
    }
  }

  @Override
  public void close() {
    release();
    InterruptHandler.remove(onInterrupt);
  }

  /** Deletes a folder with all that it holds, without following links. */
  public static void delete(Path folder) throws IOException {
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private void interrupt() {
    interrupted = true;
    release();
  }

  private synchronized void release() {
    for (AutoCloseable thing = owned.poll(); thing != null; thing = owned.poll()) {
      try {
        thing.close();
      } catch (Exception e) {
        LOG.warn("Could not close {}", thing.getClass().getSimpleName(), e);
      }
    }
  }

  private Path claimScratch() throws IOException {
    Path runs = cache.folder("runs");
    try (Stream<Path> earlier = Files.list(runs)) {
      earlier.forEach(Workspace::deleteIfAbandoned);
    }
    Path folder = Files.createTempDirectory(runs, "");
    own(() -> delete(folder));
    own(DirectoryLock.of(folder).orElseThrow());
    return folder;
  }

  private static void deleteIfAbandoned(Path folder) {
    try {
      Optional<DirectoryLock> lock = DirectoryLock.of(folder);
      if (lock.isPresent()) {
        lock.get().close();
        delete(folder);
      }
    } catch (IOException e) {
      // Its own run may be deleting it just now; otherwise the next run tries again.
      LOG.debug("Could not delete {}", folder, e);
    }
  }
}
