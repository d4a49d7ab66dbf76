package io.lakelab.process;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs clean-ups on Ctrl-C, and then ends the JVM. A shutdown hook would be too late: Iceberg's
 * catalog client cannot be made or used once the JVM has begun to shut down.
 */
final class InterruptHandler {
  private static final Logger LOG = LoggerFactory.getLogger(InterruptHandler.class);
  private static final Map<String, Integer> SIGNALS = Map.of("HUP", 1, "INT", 2, "TERM", 15);
  private static final int SIGNALLED = 128;
  private static final Set<Runnable> CLEAN_UPS = ConcurrentHashMap.newKeySet();
  private static final AtomicBoolean CAUGHT = new AtomicBoolean();

  static {
    SIGNALS.forEach(InterruptHandler::handle);
  }

  private InterruptHandler() {}

  static void add(Runnable cleanUp) {
    CLEAN_UPS.add(cleanUp);
  }

  static void remove(Runnable cleanUp) {
    CLEAN_UPS.remove(cleanUp);
  }

  /** By reflection, since javac warns of sun.misc.Signal, although it is exported for this use. */
  private static void handle(String name, int number) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Runnable action = () -> caught(number);
      Object adapter =
          MethodHandleProxies.asInterfaceInstance(
              handler,
              MethodHandles.dropArguments(
                  MethodHandles.publicLookup()
                      .unreflect(Runnable.class.getMethod("run"))
                      .bindTo(action),
                  0,
                  signal));
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), adapter);
    } catch (ReflectiveOperationException e) {
      LOG.debug("This system has no SIG{}", name, e);
    }
  }

  /** A second signal does not wait for the clean-ups. */
  private static void caught(int number) {
    if (!CAUGHT.getAndSet(true)) {
      CLEAN_UPS.forEach(Runnable::run);
    }
    System.exit(SIGNALLED + number);
  }
}
