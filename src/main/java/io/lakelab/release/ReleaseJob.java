package io.lakelab.release;

import static java.util.stream.Collectors.joining;

import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.grade.RubricSelfTest;
import io.lakelab.handout.HandoutJob;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.report.Html;
import io.lakelab.report.ReportFolder;
import io.lakelab.report.ResultGrid;
import io.lakelab.report.TerminalSummary;
import io.lakelab.result.Check;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Results;
import io.lakelab.result.Status;
import io.lakelab.sandbox.Sandbox;
import io.lakelab.scenario.FeatureReader;
import io.lakelab.scenario.Scenario;
import io.lakelab.verify.Selection;
import io.lakelab.verify.VerifyJob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs each lab's features, handout and rubric self-test on each pair of versions in its matrix.
 */
public final class ReleaseJob {
  private static final String SEPARATOR = " / ";

  private final Workspace workspace;
  private final EmbeddedEnvironment environment;

  /**
   * What to check.
   *
   * @param spark a version to check in place of the matrix, or null; likewise iceberg
   * @param trusted whether solutions and mistakes run without a sandbox
   */
  public record Options(
      List<String> labs,
      @Nullable String spark,
      @Nullable String iceberg,
      @Nullable Path baseline,
      boolean trusted,
      Path out) {
    List<Lab> pairs(Lab lab) {
      boolean chosen = spark != null || iceberg != null;
      return (chosen || lab.matrix().isEmpty()
              ? List.of(lab.versions().unless(spark, iceberg))
              : lab.matrix())
          .stream().distinct().map(lab::on).toList();
    }
  }

  /** One part of one lab on one pair of versions, read and ready to run. */
  private record Part(Lab lab, String name, Supplier<List<Check>> checks) {}

  private ReleaseJob(Workspace workspace) {
    this.workspace = workspace;
    this.environment = new EmbeddedEnvironment(workspace);
  }

  public static Results run(Options options, Terminal terminal) {
    Instant started = Instant.now();
    // Before the report's folder is cleared, since that may be the baseline.
    Optional<Results> baseline =
        Optional.ofNullable(options.baseline()).map(BaselineComparison::baseline);
    List<Lab> labs = LabFolders.find(options.labs());
    try (ReportFolder output = ReportFolder.claimOrNext(options.out());
        Workspace workspace = output.workspace(terminal)) {
      ReleaseJob release = new ReleaseJob(workspace);
      List<Check> checks =
          release.check(
              labs.stream()
                  .flatMap(lab -> options.pairs(lab).stream())
                  .flatMap(lab -> release.parts(lab, options))
                  .toList());
      Results results =
          output.write(
              Results.of(
                  "release",
                  labs.stream().map(Lab::name).collect(joining(", ")),
                  release.environment.description(),
                  release.environment.versions(),
                  started,
                  checks),
              masked ->
                  Html.page(
                      "release",
                      Map.of(
                          "results",
                          masked,
                          "grid",
                          ResultGrid.of("Check", masked.checks(), ReleaseJob::place),
                          "drift",
                          baseline
                              .map(
                                  earlier -> BaselineComparison.between(earlier, masked).sections())
                              .orElse(Map.of()))));
      baseline.ifPresent(
          earlier ->
              BaselineComparison.between(earlier, results)
                  .sections()
                  .forEach(
                      (heading, names) ->
                          terminal.line(
                              "\n%s: %d%s"
                                  .formatted(
                                      heading,
                                      names.size(),
                                      names.stream().map("\n  "::concat).collect(joining())))));
      terminal.line(
          "\n"
              + String.join(
                  "\n",
                  ResultGrid.of(
                          "",
                          results.checks(),
                          check ->
                              new ResultGrid.Place(
                                  part(check).replaceFirst(":.*", ""), place(check).column()))
                      .lines()));
      TerminalSummary.print(terminal, results, output.index());
      return results;
    }
  }

  /** The handout is the author's own. Solutions and mistakes may be copies of students' files. */
  private Stream<Part> parts(Lab lab, Options options) {

    Selection features = Selection.of(List.of(lab), "");
    Path page =
        Stream.of("handout.md", "handout.ipynb")
            .map(lab.folder()::resolve)
            .filter(Files::exists)
            .findFirst()
            .orElse(null);
    HandoutJob handout = page == null ? null : new HandoutJob(page, lab, workspace);
    RubricSelfTest rubric =
        FeatureReader.read(lab).stream().anyMatch(Scenario::isRubric)
            ? new RubricSelfTest(lab, workspace)
            : null;
    Sandbox trusted = Sandbox.trusted(workspace);
    Sandbox sandbox =
        rubric == null || options.trusted()
            ? trusted
            : Sandbox.hiding(workspace, lab.folder(), lab.fixtures().folder(), options.out());
    return Stream.of(
        new Part(
            lab,
            "features",
            () ->
                new VerifyJob(environment, workspace)
                    .checks(features).stream()
                        .map(check -> check.under(check.group().replaceFirst("^[^:]*: ", "")))
                        .toList()),
        new Part(
            lab,
            "handout",
            () ->
                handout == null
                    ? List.of(
                        Check.notRun(
                            "", "The handout", "The lab has no handout.md or handout.ipynb"))
                    : atLeastOne(handout.check(environment, trusted, HandoutJob.Stale.REPORTED))),
        new Part(
            lab,
            "rubric",
            () ->
                rubric == null
                    ? List.of(Check.notRun("", "The rubric", "The lab has no rubric"))
                    : shown(rubric.run(environment, sandbox))));
  }

  /** Version by version, so that only one Spark runs at a time. */
  private List<Check> check(List<Part> parts) {
    List<Check> checks = new ArrayList<>();
    parts.stream()
        .collect(
            Collectors.groupingBy(
                part -> part.lab().versions(), LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (versions, own) -> {
              for (Part part : own) {
                String group =
                    "%s%s%s %s".formatted(versions, SEPARATOR, part.lab().name(), part.name());
                workspace.terminal().line("\n" + group);
                try {
                  part.checks()
                      .get()
                      .forEach(
                          check ->
                              checks.add(
                                  check.under(
                                      check.group().isEmpty()
                                          ? group
                                          : group + ": " + check.group())));
                } catch (LakelabException problem) {
                  checks.add(Check.failed(group, "It can be run", problem.failure()));
                }
              }
              environment.stopSpark();
            });
    return checks;
  }

  private static List<Check> atLeastOne(List<Check> blocks) {
    Stream<Check> nothing =
        blocks.stream().allMatch(check -> check.status() == Status.NOT_RUN)
            ? Stream.of(
                Check.failed(
                    "",
                    "Some block runs",
                    LakelabException.unmet("Nothing in the handout ran").failure()))
            : Stream.empty();
    return Stream.concat(blocks.stream().map(check -> check.under("")), nothing).toList();
  }

  private List<Check> shown(List<Check> checks) {
    checks.forEach(check -> TerminalSummary.progress(workspace.terminal(), check));
    return checks;
  }

  private static ResultGrid.Place place(Check check) {
    return new ResultGrid.Place(
        part(check) + ": " + check.name(),
        check.group().substring(0, check.group().indexOf(SEPARATOR)));
  }

  private static String part(Check check) {
    return check.group().substring(check.group().indexOf(SEPARATOR) + SEPARATOR.length());
  }
}
