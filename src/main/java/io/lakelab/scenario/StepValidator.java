package io.lakelab.scenario;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.apache.iceberg.MetadataTableType.HISTORY;
import static org.apache.iceberg.MetadataTableType.METADATA_LOG_ENTRIES;
import static org.apache.iceberg.MetadataTableType.REFS;
import static org.apache.iceberg.MetadataTableType.SNAPSHOTS;

import com.google.common.base.CharMatcher;
import io.cucumber.cucumberexpressions.Argument;
import io.cucumber.datatable.DataTable;
import io.cucumber.messages.types.PickleDocString;
import io.cucumber.messages.types.PickleStep;
import io.cucumber.messages.types.PickleStepArgument;
import io.cucumber.messages.types.PickleTableCell;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Need;
import io.lakelab.engine.SqlText;
import io.lakelab.lab.Lab;
import io.lakelab.result.LakelabException;
import io.lakelab.steps.Asks;
import io.lakelab.steps.SolutionSteps;
import io.lakelab.steps.Usage;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.iceberg.MetadataTableType;

/** Finds what is wrong with a step before any engine starts, and what the step needs. */
final class StepValidator {
  /** Tuning changes plans and files, but no metadata table that lists snapshots. */
  private static final Pattern FILES_OR_PLANS =
      Pattern.compile(
          EnumSet.complementOf(EnumSet.of(HISTORY, SNAPSHOTS, REFS, METADATA_LOG_ENTRIES)).stream()
              .map(MetadataTableType::name)
              .collect(joining("|", "(?i)\\bEXPLAIN\\b|[.$](", ")\\b")));

  private final Lab lab;
  private final Vocabulary vocabulary;
  private final RealNameCheck realNames;

  /** What a valid step needs, and whether it checks anything or can write. */
  record Traits(Set<Need> needs, boolean checks, boolean writes, Optional<TableUse> use) {}

  StepValidator(Lab lab) {
    this.lab = lab;
    this.vocabulary = Vocabulary.of(lab);
    this.realNames = new RealNameCheck(lab.names());
  }

  Traits check(PickleStep step) {
    Vocabulary.Match match = match(step.getText());
    Usage usage = match.definition().usage();
    Set<Need> needs = EnumSet.noneOf(Need.class);
    needs.addAll(usage == null ? List.of(Need.SPARK) : List.of(usage.needs()));
    List<String> texts = new ArrayList<>();
    for (Argument<?> argument : match.arguments()) {
      String written = requireNonNullElse(argument.getGroup().getValue(), "");
      switch (argument.getParameterType().getName()) {
        case "engine" -> needs.add(Engine.labelled(written).need());
        case "file" -> lab.fixtures().file(written.replace("\"", ""));
        case "table" -> checkTableName(written.replace("\"", ""));
        case "string" -> texts.add(String.valueOf(argument.getValue()));
        default -> {}
      }
    }
    if (match.definition().method().getDeclaringClass() == SolutionSteps.class
        && lab.solution() == null
        && !lab.isBlank()) {
      throw LakelabException.badInput(
          "This step needs the lab's solution. Name it under solution in lab.yaml.");
    }
    checkAttachment(step, match);
    Optional<String> block =
        step.getArgument()
            .flatMap(PickleStepArgument::getDocString)
            .map(PickleDocString::getContent);
    block.ifPresent(texts::add);
    texts.forEach(realNames::check);
    step.getArgument().flatMap(PickleStepArgument::getDataTable).stream()
        .flatMap(table -> table.getRows().stream())
        .flatMap(row -> row.getCells().stream())
        .map(PickleTableCell::getValue)
        .filter(cell -> cell.contains("${") || cell.contains("://"))
        .forEach(realNames::check);

    if (texts.stream().anyMatch(FILES_OR_PLANS.asPredicate())) {
      needs.add(Need.STOCK_SETTINGS);
    }
    boolean query =
        match.definition().pattern().startsWith("I run ")
            && texts.stream().allMatch(SqlText::onlyReads);
    return new Traits(
        needs,
        match.definition().keyword().equals("Then"),
        usage != null && usage.writes() && !query,
        use(match));
  }

  private static Optional<TableUse> use(Vocabulary.Match match) {
    Map<String, String> byType = new HashMap<>();
    for (Argument<?> argument : match.arguments()) {
      byType.put(argument.getParameterType().getName(), String.valueOf(argument.getValue()));
    }
    String table = byType.getOrDefault("table", "").replace("\"", "");
    boolean expectsNone = Objects.equals(byType.get("long"), "0");
    return Optional.ofNullable(match.definition().method().getAnnotation(Asks.class))
        .map(
            asks ->
                new TableUse(table, asks.value(), byType.getOrDefault("string", ""), expectsNone));
  }

  private Vocabulary.Match match(String text) {
    List<Vocabulary.Match> matches = vocabulary.matches(text);
    if (matches.isEmpty()) {
      Vocabulary.Definition nearest = vocabulary.nearest(text);
      String example =
          nearest.usage() == null
              ? ""
              : "\n  For example: " + nearest.usage().example().lines().findFirst().orElseThrow();
      String quotes =
          CharMatcher.anyOf("\u201c\u201d\u00a0").matchesAnyOf(text)
              ? "\n  The step has curly quotes or a no-break space. Type plain ones."
              : "";
      throw LakelabException.badInput(
          "There is no such step. The nearest is: " + nearest.pattern() + example + quotes);
    }
    if (matches.size() > 1) {
      throw LakelabException.badInput(
          "The step has several definitions: "
              + matches.stream()
                  .map(match -> match.definition().method().toString())
                  .collect(joining(", ")));
    }
    return matches.get(0);
  }

  private static void checkAttachment(PickleStep step, Vocabulary.Match match) {
    List<Class<?>> parameters = List.of(match.definition().method().getParameterTypes());
    Optional<PickleStepArgument> given = step.getArgument();
    Class<?> wanted =
        parameters.size() == match.arguments().size()
            ? void.class
            : parameters.get(parameters.size() - 1);
    if (wanted == void.class && given.isPresent()) {
      throw LakelabException.badInput("The step takes no table or block of text.");
    } else if (wanted == String.class
        && given.flatMap(PickleStepArgument::getDocString).isEmpty()) {
      throw LakelabException.badInput(
          "The step needs a block of text below it, between lines of \"\"\".");
    } else if (wanted == DataTable.class
        && given.flatMap(PickleStepArgument::getDataTable).isEmpty()) {
      throw LakelabException.badInput("The step needs a table below it.");
    } else if (match.definition().pattern().matches(".*includes?:")
        && given.get().getDataTable().orElseThrow().getRows().size() < 2) {
      throw LakelabException.badInput(
          "The table needs a header and at least one row, or the step could not fail.");
    }
  }

  private static void checkTableName(String name) {
    if (!name.matches("([a-z_][a-z0-9_]*\\.)?[A-Za-z_]\\w*")) {
      throw LakelabException.badInput(
          "\"%s\" is no short table name. Write it as orders or silver.orders, without the catalog, in letters, digits and underscores."
              .formatted(name));
    }
  }
}
