package io.lakelab.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.lakelab.engine.Endpoints;
import io.lakelab.page.Cell;
import io.lakelab.program.CellOutcome;
import io.lakelab.program.Output;
import io.lakelab.program.OutputJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/** What a lake does not show of the run that made it: which cell did what, and the answers. */
public record Trace(List<Step> steps, List<Output.Answer> answers) {
  private static final String FILE = "trace.json";
  private static final ObjectMapper JSON = new ObjectMapper();

  /** One cell, with how many commits the catalog had after it. */
  public record Step(String place, int commits, boolean failed) {}

  public static Trace begin() {
    return new Trace(new ArrayList<>(), new ArrayList<>());
  }

  /** The trace in a lake's folder, if the code came so far. */
  public static Optional<Trace> in(Path lake) {
    if (Files.notExists(lake.resolve(FILE))) {
      return Optional.empty();
    }
    JsonNode stored = Uncheck.get(() -> JSON.readTree(lake.resolve(FILE).toFile()));
    return Optional.of(
        new Trace(
            List.of(JSON.convertValue(stored.required("steps"), Step[].class)),
            Streams.stream(stored.required("answers")).map(OutputJson::answer).toList()));
  }

  /** Notes a cell that has just run. */
  public void add(Cell cell, CellOutcome outcome, Endpoints lake) {
    steps.add(
        new Step(
            cell.place(),
            lake.commits().size(),
            outcome.error().isPresent() || outcome.stop() != null));
    Iterables.addAll(answers, Iterables.filter(outcome.outputs(), Output.Answer.class));
  }

  public void saveIn(Path lake) {
    Map<String, Object> stored =
        Map.of("steps", steps, "answers", Lists.transform(answers, OutputJson::fields));
    Uncheck.run(() -> JSON.writeValue(lake.resolve(FILE).toFile(), stored));
  }

  /** All that was given for one question, in order. */
  public List<Output.Answer> answersTo(String question) {
    return answers.stream().filter(answer -> answer.question().equalsIgnoreCase(question)).toList();
  }

  String placeOf(int commit) {
    return steps.stream()
        .filter(step -> step.commits() > commit)
        .findFirst()
        .map(Step::place)
        .orElse("");
  }
}
