package io.lakelab.init.solution;

import static java.util.stream.Collectors.joining;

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
import java.io.IOException;
import java.nio.file.Path;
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
  private final Remarks remarks;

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
    this.remarks = new Remarks(solution);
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
      if (rubric.checks().isEmpty()) {
        throw LakelabException.badInput(
            "No task of %s changes a table or answers a question in the same way twice, so there is nothing to grade."
                .formatted(fileName()));
      }
      remarks.onChecks(rubric.checks(), expected);
      remarks.onInstability(unstable);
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
    return remarks.lines();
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
      remarks.onNoHiddenData();
      return SolutionSettings.HiddenData.NONE;
    }
    Sets.intersection(checked.keySet(), hidden.get().unchanged()).forEach(remarks::onUnchanged);

    if (!ownHidden.isEmpty()) {
      return SolutionSettings.HiddenData.SUPPLIED;
    }
    FileUtils.copyDirectory(hidden.get().data().folder().toFile(), folder.toFile());
    return SolutionSettings.HiddenData.GENERATED;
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
