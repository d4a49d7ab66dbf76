package io.lakelab.verify;

import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Uninterruptibles;
import io.lakelab.environment.Environments;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.report.ReportFolder;
import io.lakelab.report.TerminalSummary;
import io.lakelab.result.LakelabException;
import io.lakelab.scenario.Scenario;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps the engines warm, and runs the scenarios that an edit has changed. */
public final class WatchJob {
  private static final Duration POLL = Duration.ofMillis(40);

  private final VerifyJob.Options options;
  private final ReportFolder output;
  private final Workspace workspace;
  private final VerifyJob verify;
  private Set<List<Object>> known = Set.of();

  private WatchJob(VerifyJob.Options options, ReportFolder output, Workspace workspace) {
    this.options = options;
    this.output = output;
    this.workspace = workspace;
    this.verify = new VerifyJob(Environments.open(options.environment(), workspace), workspace);
  }

  /** Runs everything once, and then on until the process is stopped. */
  public static void run(VerifyJob.Options options, Terminal terminal) {
    List<Path> folders =
        LabFolders.find(options.labs()).stream()
            .flatMap(lab -> Stream.of(lab.folder(), lab.fixtures().folder()))
            .toList();
    try (ReportFolder output = ReportFolder.claimOrNext(options.out());
        Workspace workspace = output.workspace(terminal)) {
      WatchJob watcher = new WatchJob(options, output, workspace);
      while (true) {
        List<String> before = stamps(folders.stream());
        watcher.runChanged();
        terminal.line("Watching for edits. Ctrl-C stops.");
        for (List<String> last = before;
            last.equals(before) || !last.equals(stamps(folders.stream())); ) {
          // An editor may save in several writes, so a change counts once it has stood for a
          // moment.
          last = stamps(folders.stream());
          Uninterruptibles.sleepUninterruptibly(POLL);
        }
      }
    }
  }

  /** The report is of this round alone: no verdict is carried over. */
  private void runChanged() {
    Instant started = Instant.now();
    try {
      Selection all = options.select();
      Map<Lab, List<Scenario>> changed = new LinkedHashMap<>();
      Set<List<Object>> seen = new HashSet<>();
      for (Map.Entry<Lab, List<Scenario>> own : all.scenarios().entrySet()) {
        Lab lab = own.getKey();
        List<String> fixtures = stamps(Stream.of(lab.fixtures().folder()));
        for (Scenario scenario : own.getValue()) {
          List<Object> content =
              List.of(lab, fixtures, scenario.file(), scenario.name(), scenario.steps());
          seen.add(content);
          if (!known.contains(content)) {
            changed.computeIfAbsent(lab, key -> new ArrayList<>()).add(scenario);
          }
        }
      }

      known = seen;
      if (!changed.isEmpty()) {
        Selection selection =
            new Selection(
                changed, changed.equals(all.scenarios()) ? all.tags() : "the changed scenarios");
        output.conclude(verify.results(selection, started));
      }
    } catch (LakelabException problem) {
      workspace.terminal().line(TerminalSummary.describe(problem.failure()));
    }
  }

  private static List<String> stamps(Stream<Path> folders) {
    return folders
        .flatMap(
            folder ->
                Streams.stream(
                    com.google.common.io.Files.fileTraverser().breadthFirst(folder.toFile())))
        .filter(File::isFile)
        .map(file -> file + " " + file.length() + " " + file.lastModified())
        .sorted()
        .toList();
  }
}
