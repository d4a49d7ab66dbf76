package io.lakelab.grade;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.lakelab.environment.existing.Roster;
import io.lakelab.lab.Lab;
import io.lakelab.lab.Nearest;
import io.lakelab.lab.TextFile;
import io.lakelab.report.Json;
import io.lakelab.report.Output;
import io.lakelab.report.Summary;
import io.lakelab.result.Check;
import io.lakelab.result.Problem;
import io.lakelab.result.Results;
import io.lakelab.runtime.Terminal;
import io.lakelab.runtime.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Grades a class, from submitted code or from the tables that students left in a lakehouse. */
public final class Grade {
  private final Rubric rubric;
  private final Options options;
  private final Terminal terminal;
  private final Instant started = Instant.now();

  /**
   * What both kinds of grading take.
   *
   * @param only the one student to grade afresh, while the others keep their marks
   * @param column the gradebook's column, where it has several assignments
   */
  public record Options(
      @Nullable String only,
      @Nullable Path gradebook,
      @Nullable String column,
      @Nullable Path overrides,
      Path out) {}

  /** How submitted code is run. */
  public record Running(int jobs, Duration timeout, boolean trusted) {}

  /** One way of coming by marks. */
  interface Source {
    List<Student> students();

    List<Mark> grade(List<Student> chosen);

    String environment();

    Map<String, String> versions();
  }

  public Grade(Lab lab, Options options, Terminal terminal) {
    this.rubric = Rubric.of(lab);
    this.options = options;
    this.terminal = terminal;
  }

  public Results submissions(Path path, Running running) {
    if (options.out().toAbsolutePath().normalize().startsWith(path.toAbsolutePath().normalize())) {
      throw Problem.badInput(
          "The report would be written among the submissions, and be graded as one. Choose another"
              + " --out.");
    }
    return run(
        (workspace, state) -> new SubmittedCode(rubric, path, running, options, workspace, state));
  }

  public Results roster(Roster roster, @Nullable Instant deadline) {
    return run((workspace, state) -> new LeftTables(rubric, roster, deadline, workspace));
  }

  private Results run(BiFunction<Workspace, State, Source> sources) {
    Gradebook gradebook = gradebook();
    try (Output output =
            Output.claim(options.out())
                .orElseThrow(
                    () ->
                        Problem.badInput(
                            "Another run is grading into %s. Wait for it, or choose another --out."
                                .formatted(TextFile.show(options.out()))));
        Workspace workspace = output.workspace(terminal)) {
      State state = new State(output.folder().resolve("state").resolve(rubric.lab().name()));
      Overrides overrides =
          Overrides.read(
              requireNonNullElse(
                  options.overrides(),
                  output.folder().resolve("overrides-%s.yaml".formatted(rubric.lab().name()))),
              rubric);
      Source source = sources.apply(workspace, state);
      List<Student> absent =
          gradebook == null ? List.of() : gradebook.absentFrom(source.students());
      overrides.requireAmong(
          Streams.concat(
                  source.students().stream(),
                  absent.stream(),
                  state.published().stream().map(Mark::student))
              .map(Student::name)
              .collect(Collectors.toSet()));
      List<Mark> fresh;
      try {
        fresh = source.grade(chosen(source.students()));
      } catch (Problem problem) {
        Results results =
            output.write(
                results(
                    source,
                    List.of(
                        Check.failed(
                            "Nobody was graded",
                            "The lab's own solution must get full marks",
                            problem.failure()))));
        Summary.print(terminal, results, output.index());
        return results;
      }
      Stream<Mark> missing =
          absent.stream()
              .map(
                  student ->
                      Mark.without(
                          student, Standing.MISSING, "Nothing was handed in.", rubric, ""));
      List<Mark> own = Stream.concat(fresh.stream(), missing).map(overrides::applyTo).toList();
      List<Mark> marks =
          withOthers(gradebook == null ? own : gradebook.reconcile(own), source.students(), state);
      ClassView view = Json.masked(ClassView.of(marks, rubric, state.published()), ClassView.class);
      Results results =
          new Publisher(output, rubric, terminal)
              .publish(results(source, Publisher.checks(marks)), view, gradebook);
      state.publish(
          Stream.concat(
                  state.published().stream()
                      .filter(
                          old ->
                              marks.stream()
                                  .noneMatch(
                                      mark -> mark.student().name().equals(old.student().name()))),
                  view.marks().stream())
              .toList());
      return results;
    }
  }

  private @Nullable Gradebook gradebook() {
    if (options.overrides() != null && !Files.exists(options.overrides())) {
      throw Problem.badInput("%s does not exist.".formatted(TextFile.show(options.overrides())));
    }
    return options.gradebook() == null
        ? null
        : Gradebook.read(options.gradebook(), rubric.lab(), options.column());
  }

  private List<Student> chosen(List<Student> students) {
    String only = options.only();
    List<Student> chosen =
        students.stream()
            .filter(
                student ->
                    only == null || student.name().equals(only) || student.ids().contains(only))
            .toList();
    if (only != null && chosen.isEmpty()) {
      throw Problem.badInput(
          "There is no student \"%s\" here.%s"
              .formatted(only, Nearest.hint(only, Lists.transform(students, Student::name))));
    }
    return chosen;
  }

  /** After --only, the rest of the class keeps the marks that it had. */
  private List<Mark> withOthers(List<Mark> marks, List<Student> students, State state) {
    Map<String, Mark> byName = new TreeMap<>();
    Set<String> names = students.stream().map(Student::name).collect(Collectors.toSet());
    state.published().stream()
        .filter(old -> names.contains(old.student().name()))
        .forEach(old -> byName.put(old.student().name(), old));
    marks.forEach(mark -> byName.put(mark.student().name(), mark));
    return List.copyOf(byName.values());
  }

  private Results results(Source source, List<Check> checks) {
    return Results.of(
        "grade", rubric.lab().name(), source.environment(), source.versions(), started, checks);
  }
}
