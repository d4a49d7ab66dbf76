package io.lakelab.process;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Work on several things at a time. */
public final class Parallel {
  private Parallel() {}

  /** The results in the order of the items. The first failure is thrown. */
  @CanIgnoreReturnValue
  public static <T, R> List<R> map(List<T> items, int atOnce, Function<T, R> work) {
    ExecutorService threads =
        Executors.newFixedThreadPool(
            atOnce,
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("lakelab-job-%d").build());
    try {
      return items.stream()
          .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
          .toList()
          .stream()
          .map(CompletableFuture::join)
          .toList();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    } finally {
      threads.shutdownNow();
    }
  }
}
