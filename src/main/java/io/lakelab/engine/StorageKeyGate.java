package io.lakelab.engine;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.result.LakelabException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Lets requests into a Spark together if they reach storage with the same keys, and otherwise in
 * turn. Hadoop caches a file system by its bucket alone, so the worker must empty that cache
 * between two people's requests.
 */
final class StorageKeyGate {
  /** First come, first served, so that those whose keys are in cannot keep the others out. */
  private final Lock queue = new ReentrantLock(true);

  private final Duration longWait;
  private final AtomicInteger longWaits = new AtomicInteger();
  private Map<String, String> admitted = Map.of();
  private int inside;

  StorageKeyGate(Duration longWait) {
    this.longWait = longWait;
  }

  @CanIgnoreReturnValue
  <T> T take(Map<String, String> storageSettings, Supplier<T> request) {
    Stopwatch wait = Stopwatch.createStarted();
    queue.lock();
    try {
      enter(storageSettings);
    } finally {
      queue.unlock();
    }
    try {
      if (wait.elapsed().compareTo(longWait) > 0) {
        longWaits.incrementAndGet();
      }
      return request.get();
    } finally {
      leave();
    }
  }

  /** How many requests have had to wait long for their turn. */
  int longWaits() {
    return longWaits.get();
  }

  private synchronized void enter(Map<String, String> storageSettings) {
    while (inside > 0 && !admitted.equals(storageSettings)) {
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw LakelabException.unreachable("The run has been stopped.");
      }
    }
    admitted = storageSettings;
    inside++;
  }

  private synchronized void leave() {
    inside--;
    notifyAll();
  }
}
