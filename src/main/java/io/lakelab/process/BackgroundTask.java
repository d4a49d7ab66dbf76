package io.lakelab.process;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** Work that starts on a thread of its own when it is first wanted, and is done once. */
public final class BackgroundTask<T> {
  private final FutureTask<T> task;
  private final Thread thread;

  public BackgroundTask(String name, Callable<T> work) {
    task = new FutureTask<>(work);
    thread = new Thread(task, "lakelab-" + name);
    thread.setDaemon(true);
  }

  @CanIgnoreReturnValue
  public synchronized BackgroundTask<T> start() {
    if (thread.getState() == Thread.State.NEW) {
      thread.start();
    }
    return this;
  }

  /** Waits for the result. A failure is thrown to every caller, without another try. */
  @CanIgnoreReturnValue
  public T get() {
    return await(ChronoUnit.CENTURIES.getDuration()).orElseThrow();
  }

  /** Waits for the result, and returns nothing if it takes longer than this. */
  public Optional<T> await(Duration limit) {
    start();
    try {
      return Optional.of(requireNonNull(Uninterruptibles.getUninterruptibly(task, limit)));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    }
  }
}
