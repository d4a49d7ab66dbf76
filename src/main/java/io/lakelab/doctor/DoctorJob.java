package io.lakelab.doctor;

import io.lakelab.engine.Need;
import io.lakelab.environment.Environment;
import io.lakelab.environment.Environments;
import io.lakelab.environment.existing.ExistingEnvironment;
import io.lakelab.environment.existing.Roster;
import io.lakelab.environment.existing.RosterEnvironments;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.process.Parallel;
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
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Probes an environment, or one for each row of a roster, and names the cause and fix of each
 * fault.
 */
public final class DoctorJob {
  /** No probe does real work, so one that takes longer than this is stuck. */
  private static final Duration PROBE_LIMIT = Duration.ofSeconds(30);

  private static final String SEPARATOR = " / ";

  private final Lab lab;
  private final Terminal terminal;

  /** A doctor for what a lab needs. The blank lab needs nothing in place beforehand. */
  public DoctorJob(Lab lab, Terminal terminal) {
    this.lab = lab.withStepTimeout(PROBE_LIMIT);
    this.terminal = terminal;
  }

  public Results examine(String choice, Path out) {

    try (ReportFolder output = ReportFolder.claimOrNext(out);
        Workspace workspace = output.workspace(terminal)) {
      Environment environment = Environments.open(choice, workspace);
      // Someone's own Spark is not started until storage and the catalog are known to work.
      boolean theirs = environment instanceof ExistingEnvironment;
      environment.prepare(Map.of(lab, theirs ? Set.of() : Set.of(Need.SPARK, Need.TRINO)));
      Consumer<Check> progress =
          check -> {
            workspace.holdIfInterrupted();
            TerminalSummary.progress(terminal, check.named(check.group() + ": " + check.name()));
          };
      List<Check> checks = examine(environment, progress);

      return output.conclude(
          output.results(
              "doctor", subject(), environment.description(), environment.versions(), checks));
    }
  }

  public Results examine(Roster roster, Path out) {

    try (ReportFolder output = ReportFolder.claimOrNext(out);
        Workspace workspace = output.workspace(terminal)) {
      Map<String, String> versions = new ConcurrentSkipListMap<>();
      RosterEnvironments rows = new RosterEnvironments(roster, workspace);
      Function<ExistingEnvironment, List<Check>> examination =
          row -> {
            List<Check> own = examine(row, check -> workspace.holdIfInterrupted());
            versions.putAll(row.versions());
            return own;
          };
      List<Check> checks =
          Parallel.map(
                  roster.entries(),
                  rows.atOnce(),
                  entry -> under(entry, examine(rows, entry, examination)))
              .stream()
              .flatMap(List::stream)
              .toList();
      String environment =
          "%d rows of %s".formatted(roster.entries().size(), TextFile.show(roster.sheet().file()));
      Function<Results, ResultGrid> grid =
          masked -> ResultGrid.of("Account", masked.checks(), DoctorJob::place);
      Results results =
          output.write(
              output.results("doctor", subject(), environment, versions, checks),
              masked -> Html.page("roster", Map.of("results", masked, "grid", grid.apply(masked))));

      terminal.line("\n" + String.join("\n", grid.apply(results).lines()));
      TerminalSummary.print(terminal, results, output.index());
      return results;
    }
  }

  private static List<Check> examine(
      RosterEnvironments rows,
      Roster.Entry entry,
      Function<ExistingEnvironment, List<Check>> examination) {
    try {
      return rows.in(entry, examination);
    } catch (LakelabException problem) {
      return List.of(
          Check.failed("Settings", "The row completes the environment file", problem.failure()));
    }
  }

  private List<Check> examine(Environment environment, Consumer<Check> listener) {
    ProbeRunner findings = new ProbeRunner(listener);
    new Examination(environment, lab, findings).run();
    if (environment instanceof ExistingEnvironment) {
      Prerequisites.look(environment.endpoints(lab), lab, findings);
    }
    return findings.checks();
  }

  private List<Check> under(Roster.Entry entry, List<Check> checks) {
    Status status =
        checks.stream().anyMatch(check -> check.status() == Status.FAILED)
            ? Status.FAILED
            : Status.PASSED;
    terminal.line(status, "  %-7s".formatted(status.label()), " " + entry.name());
    return checks.stream()
        .map(check -> check.withGroup(entry.name() + SEPARATOR + check.group()))
        .toList();
  }

  private static ResultGrid.Place place(Check check) {
    int split = check.group().lastIndexOf(SEPARATOR);
    return new ResultGrid.Place(
        check.group().substring(0, split), check.group().substring(split + SEPARATOR.length()));
  }

  private String subject() {
    return lab.prerequisites().isEmpty()
        ? "every layer"
        : "every layer and what %s needs".formatted(lab.name());
  }
}
