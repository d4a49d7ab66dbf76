package io.lakelab.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.result.Problem;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Lets requests into a Spark together if they reach storage with the same keys, and otherwise in
 * turn. Hadoop caches a file system by its bucket alone, so the worker must empty that cache
 * between two people's requests.
 */
final class Turns {
  private Map<String, String> admitted = Map.of();
  private int inside;

  @CanIgnoreReturnValue
  <T> T take(Map<String, String> storageSettings, Supplier<T> request) {
    enter(storageSettings);
    try {
      return request.get();
    } finally {
      leave();
    }
  }

  private synchronized void enter(Map<String, String> storageSettings) {
    while (inside > 0 && !admitted.equals(storageSettings)) {
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Problem.unreachable("The run has been stopped.");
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
