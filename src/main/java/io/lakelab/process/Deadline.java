package io.lakelab.process;

import io.lakelab.result.Diagnosis;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs an action, which must end the work in hand, unless it is closed in time. */
public final class Deadline implements AutoCloseable {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, BackgroundTask.threads("deadline"));

  private static final Diagnosis TIME_LIMIT =
      new Diagnosis(
          "time-limit",
          "The statement hangs, or waits for a service that does not answer.",
          "If the work really is that slow, raise step-timeout in lab.yaml.");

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
  public static LakelabException timeOut(String engine, Duration limit) {
    return new LakelabException(
        Failure.of(
                Owner.LAB,
                Exit.FAILED,
                "%s did not finish within the time limit of %d s, and was stopped"
                    .formatted(engine, limit.toSeconds()))
            .explainedBy(TIME_LIMIT));
  }

  public static boolean isTimeOut(Failure failure) {
    return TIME_LIMIT.equals(failure.diagnosis());
  }

  @Override
  public void close() {
    alarm.cancel(false);
  }
}
