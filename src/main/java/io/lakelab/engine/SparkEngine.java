package io.lakelab.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lakelab.runtime.Background;
import io.lakelab.runtime.WorkerProcess;
import io.lakelab.runtime.Workspace;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One Spark process at a time: started when first wanted, and again after it has been stopped. */
public final class SparkEngine implements AutoCloseable {
  /** Starts Spark in some environment's way. */
  public interface Launcher {
    /** The command of a process that runs the Spark worker. */
    ProcessBuilder command();

    /** The settings of its context. */
    Map<String, String> settings();

    /** Takes the facts of a started worker, and returns the versions to report. */
    Map<String, String> started(Map<String, String> facts);

    /** Whether the kit chooses this Spark's settings, and so may tune them for small data. */
    boolean isTunable();
  }

  private static final int ANSWERS_KEPT = 16;

  private final Launcher launcher;
  private final Workspace workspace;
  private final AtomicInteger sessions = new AtomicInteger();
  private final Cache<List<Object>, Object> answers =
      CacheBuilder.newBuilder().maximumSize(ANSWERS_KEPT).build();
  private volatile Map<String, String> versions = Map.of();
  private volatile @Nullable WorkerProcess running;
  private Background<WorkerProcess> start = newStart();

  public SparkEngine(Launcher launcher, Workspace workspace) {
    this.launcher = launcher;
    this.workspace = workspace;
  }

  /** Begins to start Spark, without waiting for it. */
  public synchronized void warmUp() {
    start.start();
  }

  /** Ends the process. Whoever next uses Spark gets a new one. */
  public synchronized void restart() {
    close();
    start = newStart().start();
  }

  /** The versions that Spark reported, once it has started. */
  public Map<String, String> versions() {
    return versions;
  }

  public boolean hasStarted() {
    return !versions.isEmpty();
  }

  /** What this Spark made of something that the key wholly determines, such as a file's bytes. */
  @SuppressWarnings("unchecked") // A key always goes with the same kind of work.
  public <T> T remembered(List<Object> key, Supplier<T> work) {
    T answer = (T) answers.getIfPresent(key);
    if (answer == null) {
      answer = requireNonNull(work.get());
      answers.put(key, answer);
    }
    return answer;
  }

  boolean isTunable() {
    return launcher.isTunable();
  }

  int newSessionId() {
    return sessions.incrementAndGet();
  }

  synchronized WorkerProcess process() {
    if (!start.get().isAlive()) {
      restart();
    }
    return start.get();
  }

  @Override
  public void close() {
    WorkerProcess process = running;
    if (process != null) {
      process.close();
    }
  }

  private Background<WorkerProcess> newStart() {
    return new Background<>(
        "spark",
        () -> {
          WorkerProcess process =
              new WorkerProcess("Spark", launcher.command(), workspace.log("spark"));
          running = process;
          try {
            versions = launcher.started(process.start(launcher.settings()));
            return process;
          } catch (WorkerProcess.Trouble e) {
            process.close();
            throw EngineError.unavailable("Spark", e.causes());
          }
        });
  }
}
