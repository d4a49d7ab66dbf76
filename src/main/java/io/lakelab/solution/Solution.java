package io.lakelab.solution;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import io.lakelab.input.ClosestMatch;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.page.Cell;
import io.lakelab.page.Notebook;
import io.lakelab.page.SourceFile;
import io.lakelab.page.Task;
import io.lakelab.program.Program;
import io.lakelab.result.LakelabException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An instructor's solution, read into tasks. */
public record Solution(Path file, List<Task> tasks) {
  private static final Pattern VIEW =
      Pattern.compile(
          "(?i)TempView\\(\\s*(?:name\\s*=\\s*)?['\"](\\w+)|\\bTEMP(?:ORARY)?\\s+VIEW\\s+`?(\\w+)");

  /** Refuses one without a task, or with two tasks of one question. */
  public static Solution read(Path file) {
    String name = file.getFileName().toString();
    if (!name.matches("(?i).*\\.(ipynb|py|sql)")) {
      throw LakelabException.badInput(
          "A solution is a .ipynb, .py or .sql file, and %s is not."
              .formatted(TextFile.show(file)));
    }
    List<Task> tasks =
        Task.in(name, TextFile.read(file, Notebook.LIMIT_BYTES).replaceAll("\r\n?", "\n"));
    if (tasks.stream()
        .skip(1)
        .allMatch(task -> task.cells().isEmpty() && task.checks().isEmpty())) {
      String start =
          SourceFile.isNotebook(name)
              ? "a Markdown heading"
              : "a line such as \"%s %%%% 1. Load the orders\""
                  .formatted(SourceFile.isSql(name) ? "--" : "#");
      throw LakelabException.badInput(
          "%s has no task. A task starts at %s, and has code below it."
              .formatted(TextFile.show(file), start));
    }
    Map<String, Task> questions = new HashMap<>();
    for (Task task : tasks) {
      Task twin = task.question().map(question -> questions.put(question, task)).orElse(null);
      if (twin != null) {
        throw LakelabException.badInput(
            "%s  This task is %s, and so is the one at %s. Give each question a number of its own."
                .formatted(task.place(), task.question().orElseThrow(), twin.place()));
      }
    }
    return new Solution(file, tasks);
  }

  public static Optional<Solution> of(Lab lab) {
    return Optional.ofNullable(lab.solution()).map(settings -> read(settings.file()));
  }

  /** What the answer of a temp view goes by. */
  public static String view(String name) {
    return "temp view " + name.toLowerCase(Locale.ROOT);
  }

  /** The temp views that a task's code makes. */
  public static List<String> viewsOf(Task task) {
    return task.cells().stream()
        .flatMap(cell -> VIEW.matcher(cell.code()).results())
        .map(view -> requireNonNullElse(view.group(1), view.group(2)))
        .distinct()
        .toList();
  }

  public List<Cell> cells() {
    return tasks.stream().flatMap(task -> task.cells().stream()).toList();
  }

  public List<Cell> checks() {
    return tasks.stream().flatMap(task -> task.checks().stream()).toList();
  }

  public Program program(Program.Asked asked) {
    return new Program(withChecks(cells()), Map.of()).asking(asked);
  }

  /** The position of the task that a rubric names. */
  public int indexOf(String title) {
    List<String> titles = Lists.transform(tasks, Task::title);
    if (!titles.contains(title)) {
      throw LakelabException.badInput(
          "The solution has no task \"%s\".%s".formatted(title, ClosestMatch.hint(title, titles)));
    }
    return titles.indexOf(title);
  }

  /** What to watch for in code that does this lab: its questions, and these temp views. */
  public Program.Asked asked(Collection<String> views, boolean plans) {
    Map<String, String> names = new TreeMap<>();
    views.forEach(name -> names.put(name.toLowerCase(Locale.ROOT), view(name)));
    tasks.stream()
        .filter(task -> task.checks().isEmpty())
        .flatMap(task -> task.question().stream())
        .forEach(question -> names.put(question.toLowerCase(Locale.ROOT), question));
    return new Program.Asked(names, plans);
  }

  /** A student's cells, which cannot answer for a check, and then the checks. */
  public List<Cell> withChecks(List<Cell> cells) {
    Set<String> checked =
        tasks.stream()
            .filter(task -> !task.checks().isEmpty())
            .flatMap(task -> task.answer().stream())
            .collect(toSet());
    Stream<Cell> own =
        cells.stream()
            .map(
                cell ->
                    cell.answering(
                        cell.answers().stream()
                            .filter(stretch -> !checked.contains(stretch.question()))
                            .toList()));
    return Stream.concat(own, checks().stream()).toList();
  }
}
