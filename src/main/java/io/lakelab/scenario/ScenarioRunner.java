package io.lakelab.scenario;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.cucumber.junit.platform.engine.Constants;
import io.cucumber.junit.platform.engine.CucumberTestEngine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import io.lakelab.lab.Lab;
import io.lakelab.result.Check;
import io.lakelab.result.Failure;
import io.lakelab.result.SnapshotHistory;
import io.lakelab.steps.World;
import java.util.List;
import java.util.function.Supplier;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.FilePosition;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * Runs a lab's scenarios with Cucumber on the JUnit Platform, one at a time on the calling thread.
 */
public final class ScenarioRunner {
  private final Lab lab;
  private final Vocabulary vocabulary;

  /** Where scenarios get their lakes, and leave their outcomes. */
  public interface Host {
    /** The world of a scenario that is about to start. */
    World enter(Scenario scenario);

    /** The scenario has ended. Returns its tables' snapshots, and gives its lake back. */
    default List<SnapshotHistory> leave(World world) {
      try (Lake lake = world.lake()) {
        return lake.tables().stream().map(Snapshots::history).toList();
      }
    }

    /** For scenarios that all look at one lake, which stays open. */
    static Host sharing(Supplier<World> worlds) {
      return new Host() {
        @Override
        public World enter(Scenario scenario) {
          return worlds.get();
        }

        @Override
        public List<SnapshotHistory> leave(World world) {
          return List.of();
        }
      };
    }
  }

  public ScenarioRunner(Lab lab) {
    this.lab = lab;
    this.vocabulary = Vocabulary.of(lab);
  }

  /** One check for each scenario, in the order given. */
  public List<Check> run(List<Scenario> scenarios, Host host) {
    if (scenarios.isEmpty()) {
      return List.of();
    }
    LauncherConfig cucumberOnly =
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .enableLauncherSessionListenerAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .addTestEngines(new CucumberTestEngine())
            .build();
    SummaryGeneratingListener summary = new SummaryGeneratingListener();
    try (CucumberRun run = new CucumberRun(lab, scenarios, host)) {
      LauncherFactory.create(cucumberOnly).execute(request(scenarios), summary);

      return scenarios.stream()
          .map(scenario -> run.checkOf(scenario).orElseGet(() -> lost(scenario, summary)))
          .toList();
    }
  }

  private LauncherDiscoveryRequest request(List<Scenario> scenarios) {
    String glue = vocabulary.classes().stream().map(Class::getName).collect(joining(","));
    return LauncherDiscoveryRequestBuilder.request()
        .selectors(Lists.transform(scenarios, ScenarioRunner::selector))
        // A stray cucumber.* property, such as dry-run, could otherwise make everything pass.
        .enableImplicitConfigurationParameters(false)
        .configurationParameter("cucumber.glue.classes", glue)
        .configurationParameter(Constants.OBJECT_FACTORY_PROPERTY_NAME, StepFactory.class.getName())
        .configurationParameter(
            Constants.PLUGIN_PROPERTY_NAME, CucumberRun.Listener.class.getName())
        .configurationParameter(Constants.PLUGIN_PUBLISH_QUIET_PROPERTY_NAME, "true")
        .build();
  }

  private static DiscoverySelector selector(Scenario scenario) {
    return DiscoverySelectors.selectFile(
        scenario.file().toFile(), FilePosition.from(scenario.line()));
  }

  private Check lost(Scenario scenario, SummaryGeneratingListener summary) {
    Throwable cause =
        summary.getSummary().getFailures().stream()
            .map(failure -> failure.getException())
            .findFirst()
            .orElseGet(
                () -> new IllegalStateException("Cucumber did not run " + scenario.location()));
    return Check.failed(lab.name(), scenario.name(), Failure.from(cause));
  }
}
