package io.lakelab.handout;

import static java.util.Objects.requireNonNull;

import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Need;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.page.Block;
import io.lakelab.page.Page;
import io.lakelab.process.Workspace;
import io.lakelab.report.Json;
import io.lakelab.report.ReportFolder;
import io.lakelab.result.Check;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import io.lakelab.scenario.FeatureReader;
import io.lakelab.scenario.Scenario;
import io.lakelab.scenario.ScenarioRunner;
import io.lakelab.steps.World;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The Gherkin steps in a page's comments, each block as a feature whose lines are the page's. */
final class HiddenSteps {
  private final Page page;
  private final Lab lab;
  private final Map<Block, Scenario> scenarios = new HashMap<>();

  /** Checks them all against the vocabulary. */
  HiddenSteps(Page page, Lab lab, Workspace workspace) {
    this.page = page;
    this.lab = lab;
    Path folder = workspace.scratch("steps-" + Secrets.randomHex(4));
    for (Block block : page.blocks()) {
      if (block.language() == Block.Language.GHERKIN) {
        Path file = folder.resolve(block.line() + ".feature");
        ReportFolder.replace(
            file, "Feature: Hidden steps\nScenario: Hidden steps\n" + block.code());
        try {
          scenarios.put(block, FeatureReader.read(lab, List.of(file)).get(0));
        } catch (LakelabException problem) {
          throw LakelabException.badInput(onPage(problem.failure().message(), file, block));
        }
      }
    }
  }

  Set<Need> needs() {
    return scenarios.values().stream()
        .flatMap(scenario -> scenario.needs().stream())
        .collect(Collectors.toSet());
  }

  Check run(Block block, Endpoints endpoints) {
    Scenario scenario = requireNonNull(scenarios.get(block));
    try (Lake lake =
        new Lake(endpoints, LakeNames.literal(lab), lab, scenario.needs(), Lake.Keeper.NONE)) {
      return Json.rewritten(
          new ScenarioRunner(lab)
              .run(List.of(scenario), ScenarioRunner.Host.sharing(() -> new World(lab, lake)))
              .get(0),
          Check.class,
          text -> onPage(text, scenario.file(), block));
    }
  }

  private String onPage(String text, Path feature, Block block) {
    return Pattern.compile(Pattern.quote(TextFile.show(feature)) + ":(\\d+)")
        .matcher(text)
        .replaceAll(
            place ->
                Matcher.quoteReplacement(
                    TextFile.show(page.file())
                        + ":"
                        + (block.line() + Math.max(0, Integer.parseInt(place.group(1)) - 3))));
  }
}
