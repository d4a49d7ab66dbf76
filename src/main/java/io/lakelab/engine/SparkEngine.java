package io.lakelab.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lakelab.runtime.Background;
import io.lakelab.runtime.WorkerProcess;
import io.lakelab.runtime.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One working Spark process at a time: started when first wanted, and again after it has been
 * stopped.
 */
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
  private final Turns turns = new Turns();
  private final Queue<WorkerProcess> processes = new ConcurrentLinkedQueue<>();
  private volatile Map<String, String> versions = Map.of();

  private Background<WorkerProcess> start = newStart();
  private @Nullable Background<WorkerProcess> next;

  public SparkEngine(Launcher launcher, Workspace workspace) {
    this.launcher = launcher;
    this.workspace = workspace;
  }

  /** Begins to start Spark, without waiting for it. */
  public synchronized void warmUp() {
    start.start();
  }

  /** Begins to start the process that takes over at the next restart. */
  public synchronized void warmUpNext() {
    next = requireNonNullElseGet(next, this::newStart).start();
  }

  /** Ends the process. Whoever next uses Spark gets a new one. */
  public synchronized void restart() {
    start.get().close();
    start = requireNonNullElseGet(next, this::newStart).start();
    next = null;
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

  /** How many of its processes have ended so far. */
  public int stops() {
    return (int) processes.stream().filter(process -> !process.isAlive()).count();
  }

  Turns turns() {
    return turns;
  }

  int newSessionId() {
    return sessions.incrementAndGet();
  }

  synchronized WorkerProcess process() {
    // Twice, since one that was started ahead may have been stopped too.
    for (int tries = 0; tries < 2 && !start.get().isAlive(); tries++) {
      restart();
    }
    return start.get();
  }

  @Override
  public void close() {
    processes.forEach(WorkerProcess::close);
  }

  private Background<WorkerProcess> newStart() {
    return new Background<>(
        "spark",
        () -> {
          WorkerProcess process =
              new WorkerProcess("Spark", launcher.command(), workspace.log("spark"));
          processes.add(process);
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
