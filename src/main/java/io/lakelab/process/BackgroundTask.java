package io.lakelab.process;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.function.Failable;

/** A future that starts when it is first wanted, and throws its work's own exception. */
public final class BackgroundTask<T> {
  private final CompletableFuture<Boolean> wanted = new CompletableFuture<>();
  private final CompletableFuture<T> result;

  public BackgroundTask(String name, Callable<T> work) {
    result =
        wanted.thenApplyAsync(
            unused -> Failable.call(work::call), task -> threads(name).newThread(task).start());
  }

  @CanIgnoreReturnValue
  public BackgroundTask<T> start() {
    wanted.complete(true);
    return this;
  }

  /** Waits for the result. A failure is thrown to every caller, without another try. */
  @CanIgnoreReturnValue
  public T get() {
    return join(start().result);
  }

  /** Waits for the result, and returns nothing if it takes longer than this. */
  public Optional<T> await(Duration limit) {
    return join(
        start()
            .result
            .thenApply(Optional::of)
            .completeOnTimeout(Optional.empty(), limit.toMillis(), TimeUnit.MILLISECONDS));
  }

  static ThreadFactory threads(String name) {
    return new ThreadFactoryBuilder().setDaemon(true).setNameFormat("lakelab-" + name).build();
  }

  static <T> T join(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }
}
