package io.lakelab.init.solution;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.lakelab.lab.Lab;
import io.lakelab.lab.SolutionSettings;
import io.lakelab.solution.Solution;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes lab.yaml. */
record LabYaml(Solution solution, GuessedNames guessed, Map<String, String> keys) {
  String text(
      List<String> namespaces,
      SolutionSettings.HiddenData hidden,
      Map<String, Set<String>> unstable) {
    String file = solution.file().getFileName().toString();
    List<String> expected = guessed.expectedNamespaces();
    List<String> all = Stream.concat(expected.stream(), namespaces.stream()).distinct().toList();

    return """
    title: %s

    # The names that the handout uses. Features write placeholders in their place.
    bucket: %s
    catalog: %s
    aliases: %s
    namespace: %s

    # The files that a learner starts with, and the key of each in the bucket.
    fixtures:%s
    prerequisites: %s

    # What a learner hands in, and the constants in it that differ from one learner to the next.
    submission: %s
    parameters:%s

    # The rubric's expected rows and answers come from running this, among the fixtures.
    solution: %s

    # The same files in hidden/ are the second set of data: generated, supplied or none.
    hidden-data: %s

    # The columns of tables and answers that differ from run to run, and are not compared.
    unstable:%s
    """
        .formatted(
            scalar(
                new StarterAndHandout(solution).title().orElse(file.replaceFirst("\\.\\w+$", ""))),
            guessed.bucket(),
            guessed.catalogs().get(0),
            list(guessed.catalogs().stream().skip(1).toList()),
            list(all.isEmpty() ? List.of("default") : all),
            entries(Maps.transformValues(keys, LabYaml::scalar)),
            list(
                Iterables.concat(
                    expected.isEmpty() ? List.of() : List.of(Lab.NAMESPACE), keys.keySet())),
            list(List.of(file)),
            entries(guessed.parameters()),
            scalar("solutions/" + file),
            hidden.name().toLowerCase(Locale.ROOT),
            entries(Maps.transformValues(unstable, LabYaml::list)));
  }

  private static String entries(Map<String, String> entries) {
    return entries.entrySet().stream()
        .map(entry -> "\n  " + scalar(entry.getKey()) + ": " + entry.getValue())
        .collect(joining());
  }

  private static String list(Iterable<String> items) {
    return Streams.stream(items).map(LabYaml::scalar).collect(joining(", ", "[", "]"));
  }

  private static String scalar(String text) {
    return text.matches("\\w[\\w./ -]*(?<! )") ? text : new TextNode(text).toString();
  }
}
