package io.lakelab.handout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import io.lakelab.engine.Need;
import io.lakelab.engine.Role;
import io.lakelab.environment.LakeSeeder;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.page.Block;
import io.lakelab.page.Cell;
import io.lakelab.page.ExpectedOutput;
import io.lakelab.page.Page;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.program.Interpreter;
import io.lakelab.program.Program;
import io.lakelab.program.ProgramRuntime;
import io.lakelab.report.ReportFolder;
import io.lakelab.report.TerminalSummary;
import io.lakelab.result.Check;
import io.lakelab.result.Results;
import io.lakelab.result.Secrets;
import io.lakelab.result.Status;
import io.lakelab.sandbox.Sandbox;
import io.lakelab.solution.Solution;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a Markdown page or a notebook from top to bottom, and once more for each alternative. */
public final class HandoutJob {
  private static final long LAKE_BYTES = 1L << 30;
  private static final Pattern CATALOG_NAME =
      Pattern.compile(
          "(?i)(?:\\b(?:FROM|INTO|TABLE|UPDATE|CALL|EXISTS|JOIN|VIEW)\\s+|(?:writeTo|table|load|saveAsTable)\\([\"'])([a-z_]\\w*)\\.\\w+\\.(?!(?:snapshots|history|\\w*files|\\w*manifests|\\w*entries|partitions|refs|changes|(?:branch|tag)_\\w+)\\b)\\w");

  private static final Pattern DEFINED_CATALOG =
      Pattern.compile("spark\\.sql\\.catalog\\.([a-z_]\\w*)");

  private final Page page;
  private final Program program;
  private final Lab lab;
  private final Workspace workspace;
  private final HiddenSteps steps;
  private final Map<ExpectedOutput, List<String>> corrections = new HashMap<>();

  /** What becomes of stale outputs. */
  public enum Stale {
    REPORTED,
    REWRITTEN
  }

  /** Reads the page, and refuses it if its form is wrong. */
  public HandoutJob(Path file, Lab lab, Workspace workspace) {
    this(file, lab, Map.of(), workspace);
  }

  private HandoutJob(Path file, Lab lab, Map<Path, Path> mounts, Workspace workspace) {
    Page read = Page.read(file);
    this.page = Solution.of(lab).map(solution -> read.withSolution(solution.tasks())).orElse(read);
    // With no lab to say otherwise, every catalog that the page names is the one lake.
    this.lab =
        lab.isBlank()
            ? lab.withNames(
                lab.names()
                    .withAliases(
                        page.blocks().stream()
                            .flatMap(
                                block ->
                                    Stream.of(CATALOG_NAME, DEFINED_CATALOG)
                                        .flatMap(name -> name.matcher(block.code()).results()))
                            .map(match -> match.group(1))
                            .filter(name -> !name.matches("spark_catalog|system"))
                            .distinct()
                            .toList()))
            : lab;
    this.workspace = workspace;
    this.steps = new HiddenSteps(page, this.lab, workspace);
    this.program = program(page, lab, mounts);
  }

  private static Program program(Page page, Lab lab, Map<Path, Path> mounts) {
    List<Cell> cells =
        page.blocks().stream()
            .filter(block -> block.skip().isEmpty() && block.language() != Block.Language.GHERKIN)
            .flatMap(block -> PageRun.cells(block, block.code(), "").stream())
            .toList();
    PageFiles files =
        new PageFiles(
            page.file(),
            Stream.concat(Stream.of(lab.fixtures().folder()), lab.features().stream()).toList());
    return new Program(
        cells,
        files.namedIn(cells.stream().map(Cell::code).collect(joining("\n"))),
        files.folder(),
        ImmutableMap.copyOf(Maps.transformValues(mounts, files::mounted)),
        page.blocks().stream().map(Block::code).collect(joining("\n")));
  }

  /**
   * The whole job.
   *
   * @param mounts for each path that the page reads in a container, the folder that stands for it
   */
  public static Results run(
      Path file,
      Lab lab,
      Map<Path, Path> mounts,
      Stale stale,
      Function<Workspace, Sandbox> sandbox,
      Path out,
      Terminal terminal) {
    Instant started = Instant.now();
    try (ReportFolder output = ReportFolder.claimOrNext(out);
        Workspace workspace = output.workspace(terminal)) {
      HandoutJob handout = new HandoutJob(file, lab, mounts, workspace);
      EmbeddedEnvironment environment = new EmbeddedEnvironment(workspace);
      List<Check> checks = handout.check(environment, sandbox.apply(workspace), stale);

      Results results =
          output.write(
              Results.of(
                  "handout",
                  TextFile.show(file),
                  environment.description() + (lab.isBlank() ? "" : " of " + lab.name()),
                  environment.versions(lab),
                  started,
                  checks));
      terminal.line(
          "\n%d blocks run, %d compared, %d not run"
              .formatted(
                  checks.size() - results.with(Status.NOT_RUN).size(),
                  checks.stream().filter(check -> check.tags().contains(PageRun.COMPARED)).count(),
                  results.with(Status.NOT_RUN).size()));
      results
          .with(Status.NOT_RUN)
          .forEach(check -> terminal.line("  %s  %s".formatted(check.location(), check.reason())));
      if (checks.stream().anyMatch(HandoutJob::isOwed)) {
        terminal.line("A block that is not meant to run needs <!-- lakelab: skip --> above it.");
      }
      TerminalSummary.print(terminal, results, output.index());
      return results;
    }
  }

  /** One check for each block. Of several readings, the first in which a block fails counts. */
  public List<Check> check(EmbeddedEnvironment environment, Sandbox sandbox, Stale stale) {
    Set<Need> needs = new HashSet<>(steps.needs());
    if (program.cells().stream().anyMatch(Cell::usesTrino)) {

      needs.add(Need.TRINO);
    }
    environment.prepare(Map.of(lab, needs));
    ProgramRuntime programs = new ProgramRuntime(lab, workspace, sandbox);
    programs.warmUp();
    Map<Block, Check> checks = new TreeMap<>(Comparator.comparingInt(page.blocks()::indexOf));
    List<List<Block>> readings = page.readings();
    for (List<Block> reading : readings) {
      List<Block> others =
          reading.stream().filter(block -> !readings.get(0).contains(block)).toList();
      read(
          reading,
          environment,
          programs,
          needs,
          finding -> {
            Check known = checks.get(finding.block());
            if (known != null
                && (known.status() == Status.FAILED
                    || !(finding.check().status() == Status.FAILED || isOwed(finding.check()))
                    || corrections.containsKey(finding.block().claim()))) {
              return;
            }
            Check check =
                known == null || isOwed(finding.check())
                    ? corrected(finding, stale)
                    : finding
                        .check()
                        .failing(
                            failure ->
                                failure.saying(
                                    "With the alternative at line %d: %s"
                                        .formatted(others.get(0).line(), failure.message())));
            checks.put(finding.block(), check);
            TerminalSummary.progress(
                workspace.terminal(),
                check.named(check.location().replaceFirst(".*:", "line ") + ", " + check.name()));
          });
    }
    if (!corrections.isEmpty()) {
      PageRewriter.apply(page, corrections);
    }
    Multiset<String> names = HashMultiset.create();
    return checks.values().stream()
        .map(
            check ->
                names.add(check.name(), 1) == 0
                    ? check
                    : check.named("%s (%d)".formatted(check.name(), names.count(check.name()))))
        .toList();
  }

  private void read(
      List<Block> blocks,
      EmbeddedEnvironment environment,
      ProgramRuntime programs,
      Set<Need> needs,
      Consumer<PageRun.Finding> findings) {
    Tenant.Terms terms =
        new Tenant.Terms(
            bucket -> lab.isBlank(), LAKE_BYTES, lab.isBlank() || lab.solution() != null);
    try (Tenant tenant =
            environment.tenant(lab, workspace.scratch("lake-" + Secrets.randomHex(4)), terms);
        Interpreter interpreter = programs.start(tenant, program, ProgramRuntime.Author.HANDOUT)) {
      LakeSeeder.load(tenant, lab);
      tenant.leaseTrino().close();
      if (needs.contains(Need.TRINO)) {
        // A wait for Trino in mid-page could outlast Spark's cache, and hide what a learner would
        // see.
        tenant.trino(Role.LEARNER);
      }
      PageRun reading = new PageRun(page, lab, tenant, interpreter, steps);
      for (Block block : blocks) {
        PageRun.Finding finding = reading.run(block);
        workspace.holdIfInterrupted();
        findings.accept(finding);
      }
    }
  }

  private static boolean isOwed(Check check) {
    return check.tags().contains(Check.OWED);
  }

  private Check corrected(PageRun.Finding finding, Stale stale) {
    Check check = finding.check();
    if (stale == Stale.REPORTED || finding.correction() == null) {
      return check;
    }
    corrections.put(requireNonNull(finding.block().claim()), finding.correction());
    return new Check(
        check.group(),
        check.name(),
        check.location(),
        check.tags(),
        Status.PASSED,
        check.millis(),
        null,
        "Its stale output has been rewritten",
        List.of(),
        List.of());
  }
}
