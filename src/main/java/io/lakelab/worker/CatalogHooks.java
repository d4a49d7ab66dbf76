package io.lakelab.worker;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.util.Map;

/**
 * Each of Iceberg's REST catalogs registers a shutdown hook. The hook's thread inherits Spark's
 * active session, and would keep it, with its tables, for good. A worker is halted and runs no
 * hooks, so it can do without them.
 */
final class CatalogHooks {
  private CatalogHooks() {}

  static void remove() {
    try {
      Class<?> registry = Class.forName("java.lang.ApplicationShutdownHooks");
      Field hooks = registry.getDeclaredField("hooks");
      hooks.setAccessible(true);
      synchronized (registry) {
        ((Map<?, ?>) hooks.get(null))
            .keySet()
            .removeIf(hook -> ((Thread) hook).getName().startsWith("DelayedShutdownHook"));
      }
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      System.err.println("Closed sessions stay in memory: " + e);
    }
  }
}
