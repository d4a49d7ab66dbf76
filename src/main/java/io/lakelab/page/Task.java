package io.lakelab.page;

import io.lakelab.engine.Engine;
import io.lakelab.result.LakelabException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One part of a solution: a heading, and what stands below it.
 *
 * @param title without its points, and empty for what comes before the first heading
 * @param points as the heading gives them
 * @param section whose points it shares, having none of its own
 */
public record Task(
    String title, @Nullable BigDecimal points, @Nullable Section section, List<Part> parts) {

  private static final Pattern DIRECTIVE =
      Pattern.compile("(?im)(?:#|--)\\h*lakelab\\h*:\\h*(\\w*)");

  /** Who gets to see a part. */
  public enum Kind {
    PROSE,
    /** Code that the student must write. */
    WITHHELD,
    /** Code that stays in the starter. */
    GIVEN,
    /** The lab's own code, which runs after the student's. */
    CHECK
  }

  /** A cell as it stands in the file, with what it says in Markdown and what it runs. */
  public record Part(Kind kind, String text, String introduction, String prose, List<Cell> cells) {}

  /** A heading with points and with tasks below it, and the points that those do not claim. */
  public record Section(int position, BigDecimal points) {}

  /** The tasks of a solution, in order. */
  public static List<Task> in(String name, String text) {
    Outline outline = Outline.of(name, text);
    List<Cell> cells = new ArrayList<>(SourceFile.cells(name, text, Engine.SPARK));
    List<Task> tasks = new ArrayList<>(List.of(new Task("", null, null, new ArrayList<>())));
    TaskHeadings headings = new TaskHeadings(outline.headings());
    for (int i = 0; i < outline.chunks().size(); i++) {
      Outline.Chunk chunk = outline.chunks().get(i);
      int end =
          i + 1 < outline.chunks().size()
              ? outline.chunks().get(i + 1).position()
              : Integer.MAX_VALUE;
      for (int heading = 0; heading < outline.headings().size(); heading++) {
        if (outline.headings().get(heading).position() == chunk.position()
            && headings.startsATask(heading)) {
          tasks.add(
              new Task(
                  distinct(headings.title(heading), tasks),
                  headings.points(heading),
                  headings.section(heading),
                  new ArrayList<>()));
        }
      }

      List<Cell> own = cells.stream().takeWhile(cell -> Outline.positionOf(cell) < end).toList();
      cells.subList(0, own.size()).clear();
      tasks
          .get(tasks.size() - 1)
          .parts()
          .add(new Part(kind(chunk, name), chunk.text(), chunk.introduction(), chunk.prose(), own));
    }
    return tasks;
  }

  /** Such as Q1, if the task is a question. */
  public Optional<String> question() {
    return Questions.in(title);
  }

  /** What the task's answer goes by, if it has one. */
  public Optional<String> answer() {
    return question().or(() -> Optional.of(title).filter(any -> !checks().isEmpty()));
  }

  /** The cells that do the task's work. In a question without a check, they give its answer. */
  public List<Cell> cells() {
    return cellsOf(kind -> kind != Kind.CHECK, checks().isEmpty() ? question() : Optional.empty());
  }

  public List<Cell> checks() {
    return cellsOf(Kind.CHECK::equals, Optional.of(question().orElse(title)));
  }

  /** The code that a student must write, in stretches that given code divides. */
  public List<List<Cell>> withheld() {
    List<List<Cell>> stretches = new ArrayList<>(List.of(new ArrayList<>()));
    for (Part part : parts) {
      if (part.kind() == Kind.WITHHELD) {
        stretches.get(stretches.size() - 1).addAll(part.cells());
      } else if (part.kind() == Kind.GIVEN) {
        stretches.add(new ArrayList<>());
      }
    }
    return stretches.stream().filter(cells -> !cells.isEmpty()).toList();
  }

  /** Where the task's code starts, for a message. */
  public String place() {
    return parts.stream()
        .flatMap(part -> part.cells().stream())
        .findFirst()
        .map(Cell::place)
        .orElse("\"" + title + "\"");
  }

  private List<Cell> cellsOf(Predicate<Kind> wanted, Optional<String> answer) {
    List<Cell.Answering> stretches = answer.map(Cell.Answering::wholeCell).stream().toList();
    return parts.stream()
        .filter(part -> wanted.test(part.kind()))
        .flatMap(part -> part.cells().stream())
        .map(cell -> cell.answering(stretches))
        .toList();
  }

  /** A step names a task by its title. */
  private static String distinct(String title, List<Task> earlier) {
    long alike =
        earlier.stream()
            .filter(task -> task.title().matches(Pattern.quote(title) + "( \\(\\d+\\))?"))
            .count();
    return alike == 0 ? title : "%s (%d)".formatted(title, alike + 1);
  }

  private static Kind kind(Outline.Chunk chunk, String file) {
    Matcher directive = DIRECTIVE.matcher(chunk.text());
    if (!chunk.isCode() || !directive.find()) {
      return chunk.isCode() ? Kind.WITHHELD : Kind.PROSE;
    }
    return switch (directive.group(1).toLowerCase(Locale.ROOT)) {
      case "given" -> Kind.GIVEN;
      case "check" -> Kind.CHECK;
      default ->
          throw LakelabException.badInput(
              "%s, %s %d  A cell may be marked \"lakelab: given\" or \"lakelab: check\", and not \"%s\"."
                  .formatted(
                      file,
                      SourceFile.isNotebook(file) ? "cell" : "line",
                      chunk.position(),
                      directive.group(1)));
    };
  }
}
