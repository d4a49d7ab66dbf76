package io.lakelab.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.cucumber.datatable.DataTable;
import io.cucumber.plugin.ConcurrentEventListener;
import io.cucumber.plugin.event.DataTableArgument;
import io.cucumber.plugin.event.DocStringArgument;
import io.cucumber.plugin.event.EventPublisher;
import io.cucumber.plugin.event.PickleStepTestStep;
import io.cucumber.plugin.event.Result;
import io.cucumber.plugin.event.TestCase;
import io.cucumber.plugin.event.TestCaseFinished;
import io.cucumber.plugin.event.TestCaseStarted;
import io.cucumber.plugin.event.TestStepFinished;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.result.Check;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.Owner;
import io.lakelab.result.SnapshotHistory;
import io.lakelab.result.Status;
import io.lakelab.result.Step;
import io.lakelab.steps.World;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns the events of one Cucumber run into checks. Cucumber makes its plug-ins and object factory
 * by class name, so they find their run through the thread.
 */
public final class CucumberRun implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CucumberRun.class);
  private static final ThreadLocal<CucumberRun> CURRENT = new ThreadLocal<>();

  private final Lab lab;
  private final List<Scenario> scenarios;
  private final ScenarioRunner.Host host;
  private final Map<Scenario, Check> checks = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private @Nullable Scenario scenario;
  private @Nullable World world;

  /** The plug-in that passes Cucumber's events on to the current run. */
  public static final class Listener implements ConcurrentEventListener {
    @Override
    public void setEventPublisher(EventPublisher events) {
      events.registerHandlerFor(TestCaseStarted.class, event -> current().started(event));
      events.registerHandlerFor(TestStepFinished.class, event -> current().finished(event));
      events.registerHandlerFor(TestCaseFinished.class, event -> current().finished(event));
    }
  }

  CucumberRun(Lab lab, List<Scenario> scenarios, ScenarioRunner.Host host) {
    this.lab = lab;
    this.scenarios = scenarios;
    this.host = host;
    CURRENT.set(this);
  }

  static CucumberRun current() {
    return requireNonNull(CURRENT.get(), "lakelab's steps run only through lakelab");
  }

  Optional<Check> checkOf(Scenario finished) {
    return Optional.ofNullable(checks.get(finished));
  }

  /** Made by the first step, so that an environment which cannot lend a lake fails that step. */
  World world() {
    if (world == null) {
      world = host.enter(requireNonNull(scenario));
    }
    return world;
  }

  private void started(TestCaseStarted event) {
    TestCase test = event.getTestCase();
    // Cucumber resolves links in a file's path.
    scenario =
        scenarios.stream()
            .filter(
                candidate ->
                    candidate.line() == test.getLocation().getLine()
                        && isSameFile(candidate.file(), Path.of(test.getUri())))
            .findFirst()
            .orElseThrow();
    world = null;
    steps.clear();
  }

  private void finished(TestStepFinished event) {
    if (!(event.getTestStep() instanceof PickleStepTestStep test)) {
      return;
    }
    Result result = event.getResult();
    io.cucumber.plugin.event.Step step = test.getStep();
    String location = TextFile.show(requireNonNull(scenario).file()) + ":" + step.getLine();
    steps.add(
        new Step(
            step.getKeyword() + step.getText(),
            location,
            argument(step),
            status(result),
            result.getDuration().toMillis(),
            world == null ? List.of() : world.lake().journal().drain()));
  }

  private void finished(TestCaseFinished event) {
    Result result = event.getResult();
    Scenario ended = requireNonNull(scenario);
    Status status = status(result);
    Throwable error = result.getError();
    Failure failure = status == Status.FAILED ? failure(result) : null;

    List<SnapshotHistory> tables = List.of();
    if (world != null) {
      failure = failure == null ? null : world.explain(failure);
      try {
        tables = host.leave(world);
      } catch (RuntimeException e) {
        LOG.warn("Could not give a lake back", e);
        status = Status.FAILED;
        failure = requireNonNullElse(failure, Failure.from(e));
      }
    }
    String reason =
        status == Status.NOT_RUN && error != null
            ? String.valueOf(error.getMessage())
            : status == Status.PASSED && world != null ? world.note() : "";
    String group = lab.name() + ": " + ended.feature();
    long millis = result.getDuration().toMillis();
    checks.put(
        ended,
        new Check(
            group,
            ended.name(),
            ended.location(),
            ended.tags(),
            status,
            millis,
            failure,
            reason,
            List.copyOf(steps),
            tables));
  }

  @Override
  public void close() {
    CURRENT.remove();
  }

  /** A course's own step may fail with any assertion library. */
  private static Failure failure(Result result) {
    Throwable error =
        requireNonNullElseGet(
            result.getError(),
            () -> new IllegalStateException("Cucumber says " + result.getStatus()));

    return error instanceof AssertionError
        ? Failure.of(Owner.LAB, Exit.FAILED, String.valueOf(error.getMessage()))
        : Failure.from(error);
  }

  private static Status status(Result result) {
    return switch (result.getStatus()) {
      case PASSED -> Status.PASSED;
      case SKIPPED ->
          result.getError() == null || result.getError() instanceof NotCheckableException
              ? Status.NOT_RUN
              : Status.FAILED;
      case FAILED, UNDEFINED, AMBIGUOUS, PENDING, UNUSED -> Status.FAILED;
    };
  }

  private static String argument(io.cucumber.plugin.event.Step step) {
    if (step.getArgument() instanceof DocStringArgument block) {
      return block.getContent();
    }
    return step.getArgument() instanceof DataTableArgument table
        ? DataTable.create(table.cells()).toString().stripTrailing()
        : "";
  }

  private static boolean isSameFile(Path left, Path right) {
    return Uncheck.apply(Files::isSameFile, left, right);
  }
}
