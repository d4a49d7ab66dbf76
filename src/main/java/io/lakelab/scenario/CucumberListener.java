package io.lakelab.scenario;

import io.cucumber.plugin.ConcurrentEventListener;
import io.cucumber.plugin.event.EventPublisher;
import io.cucumber.plugin.event.PickleStepTestStep;
import io.cucumber.plugin.event.TestCaseFinished;
import io.cucumber.plugin.event.TestCaseStarted;
import io.cucumber.plugin.event.TestStepFinished;

/** The Cucumber plug-in that passes events on to the current run. */
public final class CucumberListener implements ConcurrentEventListener {
  @Override
  public void setEventPublisher(EventPublisher publisher) {
    publisher.registerHandlerFor(
        TestCaseStarted.class, event -> CucumberRun.current().started(event.getTestCase()));
    publisher.registerHandlerFor(
        TestStepFinished.class,
        event -> {
          if (event.getTestStep() instanceof PickleStepTestStep step) {
            CucumberRun.current().finished(step, event.getResult());
          }
        });
    publisher.registerHandlerFor(
        TestCaseFinished.class, event -> CucumberRun.current().finished(event.getResult()));
  }
}
