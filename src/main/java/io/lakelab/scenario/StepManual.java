package io.lakelab.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.lakelab.lab.Lab;
import io.lakelab.steps.Usage;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.WordUtils;

/** The vocabulary as a page, for {@code lakelab steps} and docs/steps.md alike. */
public final class StepManual {
  private static final List<String> KEYWORDS = List.of("Given", "When", "Then");

  private StepManual() {}

  public static String markdown() {
    List<Vocabulary.Definition> definitions = Vocabulary.of(Lab.blank()).definitions();
    StringBuilder page = new StringBuilder("# Steps\n");
    for (Map.Entry<String, Class<?>> topic : Vocabulary.TOPICS.entrySet()) {
      String entries =
          definitions.stream()
              .filter(step -> step.method().getDeclaringClass().equals(topic.getValue()))
              .sorted(Comparator.comparingInt(step -> KEYWORDS.indexOf(step.keyword())))
              .map(StepManual::entry)
              .collect(joining("\n"));
      page.append("\n## %s\n\n```gherkin\n%s```\n".formatted(topic.getKey(), entries));
    }

    return page.toString();
  }

  private static String entry(Vocabulary.Definition definition) {
    Usage usage = requireNonNull(definition.usage());
    return "# %s\n%s %s\n"
        .formatted(
            WordUtils.wrap(usage.value(), 96, "\n# ", false),
            definition.keyword(),
            usage.example().replace("\n", "\n  "));
  }
}
