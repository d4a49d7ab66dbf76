package io.lakelab.init.solution;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.init.solution.TaskResults.Item;
import io.lakelab.lab.Fixtures;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import io.lakelab.lab.SolutionSettings;
import io.lakelab.page.Cell;
import io.lakelab.page.Task;
import io.lakelab.process.Workspace;
import io.lakelab.program.Output;
import io.lakelab.program.Program;
import io.lakelab.program.ProgramRuntime;
import io.lakelab.report.ReportFolder;
import io.lakelab.result.LakelabException;
import io.lakelab.sandbox.Sandbox;
import io.lakelab.scenario.FeatureReader;
import io.lakelab.scenario.Scenario;
import io.lakelab.solution.Solution;
import io.lakelab.solution.SolutionResults;
import io.lakelab.solution.SolutionRunner;
import io.lakelab.table.Rows;
import io.lakelab.table.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.iceberg.TableMetadata;

/** Runs a solution, sees what each task did, and writes the lab into a draft of the project. */
public final class LabFromSolution {
  private final Solution solution;
  private final Path features;
  private final Path fixtures;
  private final Workspace workspace;
  private final EmbeddedEnvironment environment;

  private final Map<String, String> keys = new LinkedHashMap<>();
  private final LabYaml yaml;
  private final Map<String, Path> ownHidden;
  private final List<String> remarks = new ArrayList<>();

  /**
   * What a lab is made from.
   *
   * @param hiddenData the instructor's own second set, or nothing
   */
  public record Sources(Path solution, List<Path> data, List<Path> hiddenData) {}

  /** Reads the sources, and refuses them if they do not go together. */
  public LabFromSolution(Sources sources, Path features, Path fixtures, Workspace workspace)
      throws IOException {
    this.solution = Solution.read(sources.solution());
    this.features = features;
    this.fixtures = fixtures;
    this.workspace = workspace;
    this.environment = new EmbeddedEnvironment(workspace);
    String code = solution.cells().stream().map(Cell::code).collect(joining("\n"));
    this.ownHidden = DataPaths.read(sources.hiddenData());
    GuessedNames guessed = new GuessedNames(code);
    this.yaml = new LabYaml(solution, guessed, keys);
    Map<String, Path> data = DataPaths.read(sources.data());
    if (!ownHidden.isEmpty() && !ownHidden.keySet().equals(data.keySet())) {
      throw LakelabException.badInput(
          "The hidden data needs the same files as the first: %s. It has %s."
              .formatted(data.keySet(), ownHidden.keySet()));
    }
    data.keySet().forEach(name -> keys.put(name, guessed.key(name)));
    copy(data, fixtures);
    copy(Map.of(fileName(), sources.solution()), fixtures.resolve("solutions"));
  }

  /** Returns what the instructor should know. */
  public List<String> write() throws IOException {
    Lab draft = lab(List.of(), SolutionSettings.HiddenData.NONE, Map.of());
    environment.prepare(Map.of(draft, Set.of(Need.SPARK)));
    workspace.terminal().status("Running the solution");
    SolutionRunner runner =
        workspace.own(
            SolutionRunner.of(
                draft,
                environment,
                new ProgramRuntime(draft, workspace, Sandbox.trusted(workspace)),
                ProgramRuntime.Author.SOLUTION,
                workspace));
    Program.Asked asked =
        solution.asked(
            solution.tasks().stream().flatMap(task -> Solution.viewsOf(task).stream()).toList(),
            false);
    SolutionResults expected = SolutionResults.of(solution, asked, draft.fixtures(), runner);
    requireAnswers(expected);
    noteReads(expected);
    try (Lake spare = environment.lend(draft, Set.of(Need.SPARK))) {
      DataTrials sets =
          new DataTrials(
              new Fixtures(fixtures, Map.copyOf(keys)),
              solution,
              data -> SolutionResults.of(solution.withoutAssertions(), asked, data, runner),
              () -> spare,
              workspace);
      workspace.terminal().status("Running it again, with each file's rows shuffled");
      Instability unstable = sets.instability(expected);
      RubricWriter rubric =
          new RubricWriter(
              solution,
              expected,
              SolutionResults.ofStarter(solution, asked, draft.fixtures(), runner),
              unstable);
      describe(rubric.checks(), expected, unstable);
      SolutionSettings.HiddenData hidden = hide(sets, expected, rubric, unstable);
      List<String> namespaces =
          expected.tables().stream()
              .flatMap(tables -> tables.keySet().stream())
              .map(name -> name.replaceFirst("\\.[^.]*$", ""))
              .distinct()
              .toList();
      Lab lab = lab(namespaces, hidden, unstable.columns());
      ReportFolder.replace(features.resolve("rubric.feature"), rubric.text(lab.name()));
      try (Lake lake = environment.lend(lab, Set.of(Need.SPARK))) {
        ReportFolder.replace(
            features.resolve("lab.feature"), new FeatureWriter(lab, lake).text(solution, expected));
      }
      ReportFolder.replace(
          features.resolve("handout.md"), new StarterAndHandout(solution).handout());
      ReportFolder.replace(
          fixtures.resolve("starter").resolve(fileName()),
          new StarterAndHandout(solution).starter());
      List<Scenario> unused = FeatureReader.read(lab);
    }
    return remarks;
  }

  private Lab lab(
      List<String> namespaces,
      SolutionSettings.HiddenData hidden,
      Map<String, Set<String>> unstable) {
    ReportFolder.replace(features.resolve(Lab.FILE), yaml.text(namespaces, hidden, unstable));
    return LabFolders.find(features.toString());
  }

  private void requireAnswers(SolutionResults expected) {
    for (Task task : solution.tasks()) {
      SolutionResults.Answer answer = task.answer().map(expected.answers()::get).orElse(null);
      if (task.answer().isPresent()
          && answer == null
          && !changesATable(expected, solution.tasks().indexOf(task))
          && !(task.cells().isEmpty() && task.checks().isEmpty())) {
        throw LakelabException.badInput(
            "%s  \"%s\" shows no answer. End it in a query, a DataFrame or a value."
                .formatted(task.place(), task.title()));
      }
      if (answer != null && answer.given().isCut()) {
        throw LakelabException.badInput(
            "%s  The answer to \"%s\" is past the limit of %d rows. Leave so large a result in a table."
                .formatted(task.place(), task.title(), answer.given().rows().size()));
      }
    }
  }

  private static boolean changesATable(SolutionResults expected, int task) {
    return expected.changes().stream().anyMatch(change -> change.task() == task)
        || !Maps.transformValues(expected.tables().get(task), TableMetadata::metadataFileLocation)
            .equals(
                Maps.transformValues(
                    expected.tables().get(task - 1), TableMetadata::metadataFileLocation));
  }

  /** Says what was taken for an answer, so that the instructor sees if it is not the one meant. */
  private static String describe(Output.Answer answer) {
    Rows rows = answer.shown();
    return ". The answer is "
        + (rows.size() == 1
            ? Ascii.truncate(
                rows.first(1).get(0).stream().map(Values::print).collect(joining(", ")), 60, "...")
            : "%d rows with %s".formatted(rows.size(), String.join(", ", rows.names())));
  }

  /** Gives each file the key at which the solution looked for it. */
  private void noteReads(SolutionResults expected) {
    Map<String, String> read = new HashMap<>();
    expected.events().stream()
        .flatMap(List::stream)
        .filter(event -> event.kind() == Output.Event.Kind.FILE)
        .map(event -> event.detail().split("\n", 2))
        .forEach(file -> read.putIfAbsent(file[0], file[1]));
    Set<String> unread = Sets.difference(keys.keySet(), read.keySet());
    if (!unread.isEmpty()) {
      throw LakelabException.badInput(
          "No cell of %s reads %s. Leave that out of --data, or read it in the solution."
              .formatted(fileName(), String.join(", ", unread)));
    }
    keys.putAll(read);
  }

  private void describe(
      Map<Task, List<RubricWriter.Check>> checks, SolutionResults expected, Instability unstable) {
    if (checks.isEmpty()) {
      throw LakelabException.badInput(
          "No task of %s changes a table or answers a question in the same way twice, so there is nothing to grade."
              .formatted(fileName()));
    }
    List<String> sorted = new ArrayList<>();
    checks.forEach(
        (task, own) -> {
          Optional<Output.Answer> answer =
              own.stream()
                  .map(RubricWriter.Check::result)
                  .filter(Objects::nonNull)
                  .map(result -> expected.answers().get(result.subject()))
                  .filter(Objects::nonNull)
                  .map(SolutionResults.Answer::given)
                  .findFirst();
          remarks.add(
              "  %s: %d %s%s"
                  .formatted(
                      task.title(),
                      own.size(),
                      own.size() == 1 ? "check" : "checks",
                      answer.map(LabFromSolution::describe).orElse("")));
          answer
              .filter(
                  given ->
                      !given.sortKeys().isEmpty()
                          && !given.isTopOfAnOrder()
                          && given.rows().size() > 1)
              .ifPresent(given -> sorted.add(given.question()));
        });
    if (!sorted.isEmpty()) {
      remarks.add(
          "The solution sorts %s, but any order earns the points. To ask for the order, end the step in rubric.feature with \", in the same order\"."
              .formatted(String.join(", ", sorted)));
    }

    unstable
        .columns()
        .forEach(
            (table, columns) ->
                remarks.add(
                    "Left out, since it differs from run to run: %s in %s."
                        .formatted(String.join(", ", columns), table)));
    unstable.results().stream()
        .filter(item -> !item.subject().startsWith(Solution.view("")))
        .forEach(
            item ->
                remarks.add(
                    "Left out, since it differs from run to run: %s. Look for a clock, a random value or a LIMIT on ties."
                        .formatted(name(item))));
    for (Task task : solution.tasks()) {
      if ((task.points() != null || task.question().isPresent()) && !checks.containsKey(task)) {
        remarks.add(
            "\"%s\" has no check, and so no points: it leaves no table or answer that the given cells do not."
                .formatted(task.title()));
      }
    }
  }

  private SolutionSettings.HiddenData hide(
      DataTrials sets, SolutionResults expected, RubricWriter rubric, Instability unstable)
      throws IOException {
    Set<Item> compared =
        rubric.checks().values().stream()
            .flatMap(List::stream)
            .map(RubricWriter.Check::result)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    Map<Item, Rows> checked = Maps.filterKeys(TaskResults.of(expected), compared::contains);
    Path folder = fixtures.resolve(SolutionSettings.HIDDEN_FOLDER);
    copy(ownHidden, folder);
    Optional<DataTrials.Hidden> hidden =
        !ownHidden.isEmpty()
            ? Optional.of(sets.tryOut(new Fixtures(folder, keys), checked, unstable))
            : keys.isEmpty() ? Optional.empty() : sets.generate(checked, unstable);
    if (hidden.isEmpty()) {
      remarks.add(
          "There is no hidden data, so typed-in results would earn their points. Give some with"
              + " --hidden-data.");
      return SolutionSettings.HiddenData.NONE;
    }
    checked.keySet().stream()
        .filter(
            item ->
                hidden.get().unchanged().contains(item)
                    && solution.tasks().get(item.task()).checks().isEmpty())
        .forEach(
            item ->
                remarks.add(
                    "The hidden data does not change %s, so typing that in would earn its points."
                        .formatted(name(item))));
    if (!ownHidden.isEmpty()) {
      return SolutionSettings.HiddenData.SUPPLIED;
    }
    FileUtils.copyDirectory(hidden.get().data().folder().toFile(), folder.toFile());
    return SolutionSettings.HiddenData.GENERATED;
  }

  private String name(Item item) {
    Task task = solution.tasks().get(item.task());
    return task.answer().equals(Optional.of(item.subject()))
        ? "the answer to " + item.subject()
        : "%s after \"%s\"".formatted(item.subject(), task.title());
  }

  private String fileName() {
    return solution.file().getFileName().toString();
  }

  private static void copy(Map<String, Path> files, Path folder) throws IOException {
    for (Map.Entry<String, Path> file : files.entrySet()) {
      FileUtils.copyFile(file.getValue().toFile(), folder.resolve(file.getKey()).toFile(), false);
    }
  }
}
