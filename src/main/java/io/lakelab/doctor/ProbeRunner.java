package io.lakelab.doctor;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Streams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.Lake;
import io.lakelab.result.Check;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.Owner;
import io.lakelab.result.Statement;
import io.lakelab.result.Status;
import io.lakelab.result.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs probes, leaves out those that rest on a failed one, and keeps what each found. */
final class ProbeRunner {
  private final Consumer<Check> listener;
  private final List<Check> checks = new ArrayList<>();
  private final Map<Layer, String> blocked = new EnumMap<>(Layer.class);
  private Supplier<List<Statement>> statements = List::of;

  ProbeRunner(Consumer<Check> listener) {
    this.listener = listener;
  }

  List<Check> checks() {
    return List.copyOf(checks);
  }

  /** From now on each probe's check lists what it asked of this lake. */
  void follow(Lake lake) {
    statements = lake.journal()::drain;
  }

  /** A probe that later ones of its layer, and of the layers above, rest on. */
  void require(Layer layer, String name, List<Layer> alsoNeeds, Runnable probe) {
    Check check = run(layer, name, alsoNeeds, Executors.callable(probe, ""));

    if (check.status() == Status.FAILED) {
      blocked.put(layer, "It rests on %s, which failed".formatted(layer.label()));
    } else if (check.status() == Status.NOT_RUN && alsoNeeds.isEmpty()) {
      blocked.putIfAbsent(layer, check.reason());
    }
  }

  void require(Layer layer, String name, Runnable probe) {
    require(layer, name, List.of(), probe);
  }

  /** A probe that nothing rests on. It answers with a note on what it saw, or with empty text. */
  void observe(Layer layer, String name, Callable<String> probe) {
    run(layer, name, List.of(), probe);
  }

  /** The same for a probe with nothing to say. */
  void check(Layer layer, String name, Runnable probe) {
    observe(layer, name, Executors.callable(probe, ""));
  }

  /** A failure that no probe was looking for. */
  void add(Check check) {
    checks.add(check);
    listener.accept(check);
  }

  @CanIgnoreReturnValue
  private Check run(Layer layer, String name, List<Layer> alsoNeeds, Callable<String> probe) {
    Optional<String> obstacle =
        Streams.concat(layer.foundations().stream(), alsoNeeds.stream(), Stream.of(layer))
            .map(blocked::get)
            .filter(Objects::nonNull)
            .findFirst();
    Check check =
        obstacle
            .map(reason -> Check.notRun(layer.label(), name, reason))
            .orElseGet(() -> attempt(layer, name, probe));
    add(check);
    return check;
  }

  private Check attempt(Layer layer, String name, Callable<String> probe) {
    Stopwatch watch = Stopwatch.createStarted();
    Failure failure = null;
    String note = "";
    try {
      note = probe.call();
    } catch (NotCheckableException absent) {
      return Check.notRun(layer.label(), name, String.valueOf(absent.getMessage()));
    } catch (Exception e) {
      Failure cause = Failure.from(e);
      // A probe's own statements are right, and a service that is down is a fault found.
      failure =
          cause.owner() == Owner.KIT || cause.exit() == Exit.BAD_INPUT
              ? cause
              : cause.ending(Exit.FAILED);
    }
    Status status = failure == null ? Status.PASSED : Status.FAILED;
    long millis = watch.elapsed().toMillis();
    List<Statement> asked = statements.get();
    List<Step> steps =
        asked.isEmpty() ? List.of() : List.of(new Step(name, "", "", status, millis, asked));
    return new Check(
        layer.label(), name, "", List.of(), status, millis, failure, note, steps, List.of());
  }
}
