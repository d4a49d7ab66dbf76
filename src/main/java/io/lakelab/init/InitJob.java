package io.lakelab.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import io.cucumber.datatable.DataTable;
import io.cucumber.datatable.DataTableFormatter;
import io.lakelab.init.solution.LabFromSolution;
import io.lakelab.input.TextFile;
import io.lakelab.process.Cache;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.report.ReportFolder;
import io.lakelab.result.LakelabException;
import io.lakelab.toolchain.LauncherArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/** Writes a lab that already passes: settings, feature, rubric, handout, solution and mistakes. */
public final class InitJob {
  private static final List<String> LAB_FILES =
      List.of("lab.yaml", "lab.feature", "rubric.feature", "handout.md");

  private InitJob() {}

  /** Writes the lab under features/ and fixtures/ in a project's folder. */
  public static void fromSolution(
      String name, LabFromSolution.Sources sources, Path project, Terminal terminal) {
    requireFree(name, project);
    try (Workspace workspace = workspace(project, terminal)) {
      Path draft = workspace.scratch("project");
      List<String> remarks =
          new LabFromSolution(
                  sources,
                  draft.resolve("features/" + name),
                  draft.resolve("fixtures/" + name),
                  workspace)
              .write();
      // The features come last, since they are what makes it a lab.
      for (String folder : List.of("fixtures/" + name, "features/" + name)) {
        FileUtils.moveDirectory(draft.resolve(folder).toFile(), project.resolve(folder).toFile());
      }
      terminal.line("Wrote features/%s and fixtures/%1$s.".formatted(name));
      remarks.forEach(terminal::line);
      terminal.line(
          "Next:\n  lakelab release %s\n  lakelab grade %1$s SUBMISSIONS".formatted(name));
    } catch (IOException e) {
      throw LakelabException.badInput("Cannot write the lab: " + e);
    }
  }

  private static Workspace workspace(Path project, Terminal terminal) {
    Workspace workspace =
        new Workspace(Cache.standard(), terminal, project.resolve("reports/init/logs"));
    LauncherArchive.keep(workspace);
    return workspace;
  }

  private static void requireFree(String name, Path project) {

    if (!name.matches("[a-z][a-z0-9]*([-_][a-z0-9]+)*") || name.length() > 40) {
      throw LakelabException.badInput(
          "A lab's name is up to 40 lower-case letters, digits and single hyphens, and starts with a letter. \"%s\" is not."
              .formatted(name));
    }
    Path lab = project.resolve("features").resolve(name);
    Path fixtures = project.resolve("fixtures").resolve(name);
    for (Path folder : List.of(lab, fixtures)) {
      if (Files.exists(folder)) {
        throw LakelabException.badInput(
            "%s exists already. Choose another name.".formatted(TextFile.show(folder)));
      }
    }
  }

  /** The same for a lab that loads one file, which is a start for someone without a solution. */
  public static void fromData(
      String name, @Nullable Path dataFile, Path project, Terminal terminal) {
    requireFree(name, project);
    Path lab = project.resolve("features").resolve(name);
    Path fixtures = project.resolve("fixtures").resolve(name);
    String table = name.replace('-', '_');
    ImportedFixture data = ImportedFixture.of(dataFile, table);
    try (Workspace workspace = workspace(project, terminal)) {
      terminal.status("Reading the data with Spark");
      DataSurvey survey = DataSurvey.of(data, workspace);
      Map<String, String> values = values(name, table, survey);
      for (String file : LAB_FILES) {
        ReportFolder.replace(lab.resolve(file), fill(file, values));
      }
      writeSubmissions(fixtures, values, survey);
      data.content().copyTo(MoreFiles.asByteSink(fixtures.resolve(data.fileName())));
      terminal.line(
          """
          Wrote %2$s and %3$s, for %4$d rows of %5$d columns.
          In the lab a learner loads them into a table, and deletes those where %6$s. Next:
            lakelab verify %1$s
            lakelab grade %1$s %3$s/mistakes
            lakelab release %1$s\
          """
              .formatted(
                  name,
                  TextFile.show(lab),
                  TextFile.show(fixtures),
                  survey.rows(),
                  survey.columns().size(),
                  survey.condition()));
    } catch (IOException e) {
      throw LakelabException.badInput("Cannot write the lab: " + e);
    }
  }

  private static void writeSubmissions(Path fixtures, Map<String, String> values, DataSurvey survey)
      throws IOException {
    String solution = fill("solution.py.txt", values);
    ReportFolder.replace(fixtures.resolve("solutions/reference.py"), solution);
    ReportFolder.replace(fixtures.resolve("mistakes.yaml"), fill("mistakes.yaml", values));
    BiConsumer<String, String> mistake =
        (name, code) -> ReportFolder.replace(fixtures.resolve("mistakes/" + name + ".py"), code);
    mistake.accept(
        "wrong-name", solution.replace("labs." + values.get("table"), "labs.another_name"));
    mistake.accept("loaded-twice", solution.replace("data.writeTo", "data.union(data).writeTo"));
    mistake.accept("delete-missing", solution.replaceFirst("spark.sql\\(f\"DELETE.*\n", ""));
    mistake.accept("deletes-again", solution + "spark.sql(f\"DELETE FROM {TABLE}\")\n");
    mistake.accept("delete-without-where", solution.replaceFirst(" WHERE .*", "\")"));
    if (survey.hasTypesToLose()) {
      ImportedFixture data = survey.data();
      mistake.accept("all-text", solution.replace(data.pythonRead(), data.untyped().pythonRead()));
    }
  }

  private static Map<String, String> values(String name, String table, DataSurvey survey)
      throws IOException {
    ImportedFixture data = survey.data();
    boolean typed = survey.hasTypesToLose();
    String options =
        table(
            data.options().entrySet().stream()
                .map(option -> List.of(option.getKey(), option.getValue())));
    Stream<List<String>> columns =
        survey.columns().stream().map(column -> List.of(column.name(), column.type()));
    return ImmutableMap.<String, String>builder()
        .put("loadPoints", typed ? "30" : "40")
        .put(
            "typesCheck",
            typed ? fill("types-check.txt", Map.of("table", table, "file", data.fileName())) : "")
        .put("typesMistake", typed ? "all-text: {loses: 10, named: All columns are text}\n" : "")
        .put("name", name)
        .put("table", table)
        .put("file", data.fileName())
        .put("read", data.pythonRead())
        .put("with", data.options().isEmpty() ? "" : " with:\n" + options)
        .put("columns", table(Stream.concat(Stream.of(List.of("column", "type")), columns)))
        .put("rows", String.valueOf(survey.rows()))
        .put("condition", survey.condition())
        .put("matching", String.valueOf(survey.matching()))
        .put("left", String.valueOf(survey.rows() - survey.matching()))
        .buildOrThrow();
  }

  private static String table(Stream<List<String>> rows) {
    return DataTableFormatter.builder()
        .prefixRow("      ")
        .build()
        .format(DataTable.create(rows.toList()))
        .stripTrailing();
  }

  private static String fill(String template, Map<String, String> values) throws IOException {
    return new StringSubstitutor(values, "«", "»", '\0')
        .setDisableSubstitutionInValues(true)
        .replace(
            Resources.toString(Resources.getResource(InitJob.class, template), UTF_8)
                .replace("\r\n", "\n"));
  }
}
