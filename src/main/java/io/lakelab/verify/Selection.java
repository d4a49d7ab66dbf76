package io.lakelab.verify;

import static java.util.stream.Collectors.joining;

import io.cucumber.tagexpressions.Expression;
import io.cucumber.tagexpressions.TagExpressionException;
import io.cucumber.tagexpressions.TagExpressionParser;
import io.lakelab.engine.Need;
import io.lakelab.input.ClosestMatch;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.result.LakelabException;
import io.lakelab.scenario.FeatureReader;
import io.lakelab.scenario.Scenario;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The scenarios that a run is about, by lab, all validated. */
public record Selection(Map<Lab, List<Scenario>> scenarios, String tags) {
  /**
   * The labs' scenarios that match a tag expression, which may be empty. Rubrics are for grading.
   */
  public static Selection of(List<Lab> labs, String tags) {
    Expression filter = parse(tags);
    Map<Lab, List<Scenario>> chosen = new LinkedHashMap<>();
    Set<String> known = new TreeSet<>();
    for (Lab lab : labs) {
      List<Scenario> all =
          FeatureReader.read(lab).stream().filter(scenario -> !scenario.isRubric()).toList();
      if (all.isEmpty()) {
        throw LakelabException.badInput(
            "%s has no scenario to run.".formatted(TextFile.show(lab.folder())));
      }
      all.forEach(scenario -> known.addAll(scenario.tags()));
      chosen.put(lab, all.stream().filter(scenario -> filter.evaluate(scenario.tags())).toList());
    }
    chosen.values().removeIf(List::isEmpty);
    if (chosen.isEmpty()) {
      throw LakelabException.badInput(
          "No scenario matches the tags \"%s\".%s".formatted(tags, ClosestMatch.hint(tags, known)));
    }
    return new Selection(chosen, tags);
  }

  /** Such as {@code cars-crud, upload-register (only @core)}. */
  public String subject() {
    return scenarios.keySet().stream().map(Lab::name).collect(joining(", "))
        + (tags.isBlank() ? "" : " (only " + tags + ")");
  }

  Set<Need> needs(Lab lab) {
    return scenarios.getOrDefault(lab, List.of()).stream()
        .flatMap(scenario -> scenario.needs().stream())
        .collect(Collectors.toSet());
  }

  private static Expression parse(String tags) {
    try {
      return TagExpressionParser.parse(tags);
    } catch (TagExpressionException e) {
      throw LakelabException.badInput(e.getMessage() + " An example: \"@core and not @slow\".");
    }
  }
}
