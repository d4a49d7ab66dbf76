package io.lakelab.process;

import com.google.common.collect.Streams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Work on several things at a time. */
public final class Parallel {
  /** Which try this is. Only the first may come to nothing. */
  public enum Try {
    FIRST,
    LAST
  }

  private Parallel() {}

  /** The results in the order of the items. The first failure is thrown. */
  @CanIgnoreReturnValue
  public static <T, R> List<R> map(List<T> items, int atOnce, Function<T, R> work) {
    ExecutorService threads =
        Executors.newFixedThreadPool(atOnce, BackgroundTask.threads("job-%d"));
    try {
      List<CompletableFuture<R>> results =
          items.stream()
              .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
              .toList();
      return results.stream().map(BackgroundTask::join).toList();
    } finally {
      threads.shutdownNow();
    }
  }

  /**
   * The kit's one rule for bad luck: work whose first try comes to nothing is done once more,
   * alone, after all the rest. Only that tells its own fault from a busy machine's.
   */
  @CanIgnoreReturnValue
  public static <T, R> List<R> mapWithSecondTry(
      List<T> items, int atOnce, BiFunction<T, Try, Optional<R>> work) {
    return Streams.zip(
            items.stream(),
            map(items, atOnce, item -> work.apply(item, Try.FIRST)).stream(),
            (item, first) -> first.or(() -> work.apply(item, Try.LAST)).orElseThrow())
        .toList();
  }
}
