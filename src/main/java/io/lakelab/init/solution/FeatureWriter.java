package io.lakelab.init.solution;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import io.lakelab.input.CsvFile;
import io.lakelab.input.DataFormat;
import io.lakelab.lab.Lab;
import io.lakelab.program.Output;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import io.lakelab.scenario.FeatureReader;
import io.lakelab.solution.Solution;
import io.lakelab.solution.SolutionResults;
import io.lakelab.storage.Location;
import io.lakelab.table.Column;
import io.lakelab.trace.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/**
 * Writes the feature for verify: the solution's own statements, under a run's private names. Each
 * is tried first, and one that needs more than SQL is left out.
 */
final class FeatureWriter {
  private static final Pattern CREATES_NAMESPACE =
      Pattern.compile("(?is)\\s*CREATE\\s+(NAMESPACE|SCHEMA|DATABASE)\\b.*");

  private final Lab lab;
  private final Lake lake;
  private final StringBuilder steps = new StringBuilder();

  /** How to read in SQL the file that the solution last read with some columns. */
  private final Map<List<String>, String> sources = new HashMap<>();

  FeatureWriter(Lab lab, Lake lake) {
    this.lab = lab;
    this.lake = lake;
  }

  String text(Solution solution, SolutionResults expected) {
    StringBuilder uploads = new StringBuilder();
    lab.fixtures()
        .keys()
        .forEach(
            (name, key) -> {
              lake.storage().upload(lab.fixtures().file(name), lake.folder().resolve(key));
              uploads.append("    Given \"%s\" is in the bucket\n".formatted(name));
            });
    lab.names()
        .namespaces()
        .forEach(
            namespace ->
                run(
                    "CREATE NAMESPACE IF NOT EXISTS ${catalog}.${namespace:%s}"
                        .formatted(namespace)));
    for (int task = 0; task < solution.tasks().size(); task++) {
      int start = steps.length();
      List<Output.Event> events = expected.events().get(task);
      events.stream().filter(event -> event.kind() == Output.Event.Kind.FILE).forEach(this::replay);
      String statements =
          events.stream()
              .filter(event -> event.kind() == Output.Event.Kind.SQL)
              .map(Output.Event::detail)
              .collect(joining("\n"));
      expected
          .tables()
          .get(task)
          .forEach(
              (name, table) -> {
                if (!Pattern.compile(
                        "(?i)TABLE\\s+(IF NOT EXISTS\\s+)?[\\w.`]*\\b"
                            + Pattern.quote(name.replaceFirst(".*\\.", ""))
                            + "\\b")
                    .matcher(statements)
                    .find()) {
                  provide(name, table);
                }
              });
      events.forEach(this::replay);
      expected.tables().get(task).forEach(this::provide);
      steps.insert(
          start,
          start == steps.length()
              ? ""
              : "    # %s\n".formatted(solution.tasks().get(task).title()));
    }
    Set<String> tables =
        Sets.filter(expected.tables().get(expected.tables().size() - 1).keySet(), this::exists);
    tables.forEach(
        table ->
            steps.append(
                "    Then Trino sees the same rows in \"%s\" as Spark\n".formatted(table)));
    if (tables.isEmpty()) {
      steps.append("    When I run \"SELECT 1\" in Spark\n    Then the result is 1\n");
    }
    return """
    Feature: %s
      The solution's statements run in this environment, and Trino reads the tables that they leave.
      A table that the solution makes with DataFrames is loaded from its file here, or left empty.

      @core
      Scenario: The lab from start to finish
    %s%s\
    """
        .formatted(lab.name(), uploads, steps);
  }

  private void replay(Output.Event event) {
    if (event.kind() == Output.Event.Kind.SQL
        && !CREATES_NAMESPACE.matcher(event.detail()).matches()) {
      run(withPlaceholders(event.detail()));
    } else if (event.kind() == Output.Event.Kind.FILE) {
      noteSource(
          requireNonNull(
              lab.fixtures().keys().get(event.detail().lines().findFirst().orElseThrow())));
    } else if (event.kind() == Output.Event.Kind.VIEW) {
      String[] nameAndColumns = event.detail().split(" ", 2);
      view(nameAndColumns[0], nameAndColumns[1]);
    }
  }

  private void provide(String name, TableMetadata table) {
    if (exists(name)) {
      return;
    }
    String columns =
        table.schema().columns().stream()
            .map(
                column ->
                    Engine.SPARK.quoted(column.name()) + " " + Snapshots.typeInSpark(column.type()))
            .collect(joining(", "));
    String partitioning =
        table.spec().isUnpartitioned()
            ? ""
            : " PARTITIONED BY (%s)".formatted(Layout.of(table.spec()));
    view("loaded", columns);
    run(
        "CREATE TABLE ${catalog}.${namespace:%s USING iceberg%s AS SELECT * FROM loaded"
            .formatted(name.replaceFirst("\\.", "}."), partitioning));
  }

  /** A view of the data file that has just these columns, or else an empty one. */
  private void view(String name, String columns) {
    List<String> names =
        Pattern.compile("`([^`]+)`")
            .matcher(columns)
            .results()
            .map(column -> column.group(1))
            .toList();
    String source = sources.get(names);
    run(
        source == null
            ? "CREATE OR REPLACE TEMPORARY VIEW %s AS\nSELECT inline(from_json('[]', 'array<struct<%s>>'))"
                .formatted(name, columns)
            : "CREATE OR REPLACE TEMPORARY VIEW %s (%s)\n%s".formatted(name, columns, source));
  }

  private void noteSource(String key) {
    Location file = lake.folder().resolve(key);
    String format = DataFormat.of(key);
    Map<String, String> options = new TreeMap<>();
    if (format.equals("csv")) {
      options.put("header", "true");
      options.put(
          "sep",
          String.valueOf(CsvFile.separatorOf(lake.storage().beginning(file, 1 << 14).orElse("")))
              .replace("\t", "\\t"));
    }
    try {
      sources.put(
          Lists.transform(lake.spark().read(format, file.toString(), options), Column::name),
          options.entrySet().stream()
              .map(option -> ", %s '%s'".formatted(option.getKey(), option.getValue()))
              .collect(
                  joining(
                      "", "USING %s OPTIONS (path '${prefix}/%s'".formatted(format, key), ")")));
    } catch (LakelabException unreadable) {
      requireEngine(unreadable);
    }
  }

  private static void requireEngine(LakelabException problem) {
    if (problem.failure().exit() == Exit.UNREACHABLE) {
      throw problem;
    }
  }

  private String withPlaceholders(String statement) {
    String catalogs =
        Stream.concat(Stream.of(lab.names().catalog()), lab.names().aliases().stream())
            .collect(joining("|"));
    String namespaces = String.join("|", lab.names().namespaces());
    String located = statement;
    for (Map.Entry<String, String> file : lab.fixtures().keys().entrySet()) {
      located =
          located.replaceAll(
              "(?<=['\"`])(?:[^'\"`\\s]*/)?"
                  + Pattern.quote(file.getKey().replaceFirst(".*/", ""))
                  + "(?=['\"`])",
              Matcher.quoteReplacement("${prefix}/" + file.getValue()));
    }
    return located
        .replaceAll("(?m)^\\s*--.*\n", "")
        .strip()
        .replaceAll(
            "(?i)(?<![\\w./-])(?:%s)\\.system\\.".formatted(catalogs), "\\${catalog}.system.")
        .replaceAll("(?i)(?<=')(%s)\\.(?=\\w+')".formatted(namespaces), "\\${namespace:$1}.")
        .replaceAll(
            "(?i)(?<![\\w./:-])(?:(?:%s)\\.(%s)\\b|(?<=\\s)(%2$s)(?=\\.\\w)|(?<=USE )(%2$s)\\b)"
                .formatted(catalogs, namespaces),
            "\\${catalog}.\\${namespace:$1$2$3}")
        .replaceAll("s3[an]?://[^/]+/", "\\${prefix}/");
  }

  private boolean exists(String table) {
    return lake.tableResolver().own(table).isPresent();
  }

  private void run(String statement) {
    try {
      FeatureReader.requirePortable(lab, statement);
      lake.ask(Engine.SPARK, statement);
    } catch (LakelabException needsMore) {
      requireEngine(needsMore);
      steps.append(
          "    # Left out, since it needs more than SQL: %s\n"
              .formatted(
                  Ascii.truncate(
                      CharMatcher.whitespace().trimAndCollapseFrom(statement, ' '), 60, "...")));
      return;
    }

    steps.append(
        statement.matches("[^\"\\\\\n]{1,90}")
            ? "    When I run \"%s\" in Spark\n".formatted(statement)
            : "    When I run in Spark:\n" + ("\"\"\"\n" + statement + "\n\"\"\"").indent(6));
  }
}
