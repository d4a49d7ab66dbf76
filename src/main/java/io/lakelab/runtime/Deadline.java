package io.lakelab.runtime;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.lakelab.result.Problem;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs an action, which must end the work in hand, unless it is closed in time. */
public final class Deadline implements AutoCloseable {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(
          1, new ThreadFactoryBuilder().setDaemon(true).setNameFormat("lakelab-deadline").build());

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private final Future<?> alarm;
  private volatile boolean passed;

  public Deadline(Duration limit, Runnable action) {

    this.alarm =
        TIMER.schedule(
            () -> {
              passed = true;
              action.run();
            },
            limit.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  public boolean hasPassed() {
    return passed;
  }

  /** The failure of an engine that overran its limit. */
  public static Problem timeOut(String engine, Duration limit) {
    return Problem.unmet(
        "%s did not finish within the time limit of %d s, and was stopped. If the work is that slow, raise step-timeout in lab.yaml."
            .formatted(engine, limit.toSeconds()));
  }

  @Override
  public void close() {
    alarm.cancel(false);
  }
}
