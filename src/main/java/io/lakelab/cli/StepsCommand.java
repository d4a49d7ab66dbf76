package io.lakelab.cli;

import io.lakelab.scenario.StepManual;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "steps",
    description = "Lists the steps that features can use, with an example of each.",
    footer = {"", "Example:", "  lakelab steps"})
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class StepsCommand implements Runnable {
  @ParentCommand private Main main;

  @Override
  public void run() {
    main.terminal().line(StepManual.markdown().stripTrailing());
  }
}
