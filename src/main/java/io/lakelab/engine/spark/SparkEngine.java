package io.lakelab.engine.spark;

import static java.util.Objects.requireNonNullElseGet;

import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.AnswerCache;
import io.lakelab.process.BackgroundTask;
import io.lakelab.process.WorkerProcess;
import io.lakelab.process.Workspace;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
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
  private final AnswerCache answers = new AnswerCache(ANSWERS_KEPT);

  private final Queue<WorkerProcess> processes = new ConcurrentLinkedQueue<>();
  private volatile Map<String, String> versions = Map.of();

  private BackgroundTask<WorkerProcess> start = newStart();
  private @Nullable BackgroundTask<WorkerProcess> next;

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

  /** What this Spark has made of things that never change, such as a file's bytes. */
  public AnswerCache answers() {
    return answers;
  }

  public boolean isTunable() {
    return launcher.isTunable();
  }

  /** How many of its processes have ended so far. */
  public long endings() {
    return processes.stream().filter(process -> !process.isAlive()).count();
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

  private BackgroundTask<WorkerProcess> newStart() {
    return new BackgroundTask<>("spark", this::launch);
  }

  private WorkerProcess launch() {
    WorkerProcess process = new WorkerProcess("Spark", launcher.command(), workspace.log("spark"));
    processes.add(process);
    try {
      versions = launcher.started(process.start(launcher.settings()));
      return process;
    } catch (WorkerProcess.Trouble e) {
      process.close();
      throw EngineError.unavailable("Spark", e.causes());
    }
  }
}
