package io.lakelab.page;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.lakelab.engine.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds which lines of someone's code answer which question. */
public final class Questions {
  private static final String NUMBER =
      "(?i:(?:(?:answer|solution)\\h+(?:to\\h+|for\\h+)?)?Q(?:uestion)?[\\h.#]*)(\\d{1,3}[a-z]?)(?!\\w)";
  private static final Pattern TITLE = Pattern.compile("[*_\\s]*" + NUMBER);
  private static final String COMMENT_START = "(?:#|--|/\\*)[-#=*\\h]*(?:%%\\h*)?";
  private static final Pattern COMMENT = Pattern.compile(COMMENT_START + NUMBER);
  private static final Pattern OTHER_TASK =
      Pattern.compile("\\h*" + COMMENT_START + "(?i:Task|Exercise)\\h*\\d");
  private static final Pattern QUERY = Pattern.compile("(?i)\\s*(SELECT|WITH|CREATE)\\b");
  private static final Pattern WHOLE_QUERY =
      Pattern.compile(
          "(?is).*\\bSELECT\\b.*(?<!\\b(?:UNION|ALL|DISTINCT|EXCEPT|INTERSECT|MINUS))(?<=\\S)\\s*");

  private Questions() {}

  /** Such as Q1 for the title "Question 1: the total". */
  static Optional<String> in(String title) {
    Matcher number = TITLE.matcher(title);
    return number.lookingAt() ? Optional.of(named(number)) : Optional.empty();
  }

  /** The cells of a file, each with the stretches of it that are answers. */
  public static List<Cell> marked(String name, String text, List<Cell> cells) {
    Outline outline = Outline.of(name, text);
    boolean isNotebook = SourceFile.isNotebook(name);
    Set<String> headed =
        outline.headings().stream()
            .flatMap(heading -> in(heading.title()).stream())
            .collect(Collectors.toSet());
    List<Cell> marked = new ArrayList<>();
    for (Cell cell : cells) {
      int position = Outline.positionOf(cell);
      List<Cell.Answering> stretches = new ArrayList<>();
      outline.chunks().stream()
          .filter(chunk -> chunk.position() <= position)
          .reduce((earlier, later) -> later)
          .ifPresent(
              chunk ->
                  stretches.addAll(
                      commented(
                          chunk.text(),
                          isNotebook ? 1 : chunk.position(),
                          isNotebook || (outline.chunks().size() > 1 && !SourceFile.isSql(name)))));
      under(outline, position)
          .ifPresent(
              question -> {
                // A comment that mentions a question with a heading of its own is no label.
                stretches.removeIf(stretch -> headed.contains(stretch.question()));
                stretches.add(Cell.Answering.wholeCell(question));
              });

      marked.add(cell.answering(stretches));
    }
    return marked;
  }

  /** SQL in which no statement runs on into the next cell, nor a query into the next question. */
  static String withSemicolons(String sql) {
    String code = SqlText.code(sql);
    StringBuilder ended = new StringBuilder();
    int start = 0;
    int statement = 0;
    for (String line : Splitter.on('\n').split(sql)) {
      statement = Math.max(statement, code.lastIndexOf(';', start - 1) + 1);
      boolean ends =
          line.matches("-- ?%%.*")
              || (COMMENT.matcher(line.strip()).lookingAt()
                  && QUERY.matcher(code).region(start, code.length()).lookingAt()
                  && isWholeQuery(code.substring(statement, start)));
      ended.append(start == 0 ? "" : "\n").append(ends ? ";" : "").append(line);
      statement = ends ? start : statement;
      start += line.length() + 1;
    }
    return ended.toString();
  }

  private static boolean isWholeQuery(String code) {
    String outer = code;
    for (String before = ""; !outer.equals(before); ) {
      before = outer;
      outer = outer.replaceAll("\\([^()]*\\)", "_");
    }
    return !outer.contains("(") && WHOLE_QUERY.matcher(outer).matches();
  }

  /** The question whose heading a position is under, with any smaller headings between. */
  private static Optional<String> under(Outline outline, int position) {
    int level = Integer.MAX_VALUE;
    for (Outline.Heading heading : Lists.reverse(outline.headings())) {
      if (heading.position() <= position && heading.level() < level) {
        if (in(heading.title()).isPresent()) {
          return in(heading.title());
        }
        level = heading.level();
      }
    }
    return Optional.empty();
  }

  /**
   * A comment's stretch ends at that of another question or task, or where the code is indented
   * less.
   */
  private static List<Cell.Answering> commented(String code, int firstLine, boolean isOneCell) {
    List<String> lines = code.lines().toList();
    List<Cell.Answering> stretches = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher comment = COMMENT.matcher(lines.get(i));
      if (comment.find()) {
        int end = i + 1;
        while (end < lines.size()
            && !COMMENT.matcher(lines.get(end)).find()
            && !OTHER_TASK.matcher(lines.get(end)).lookingAt()
            && indentation(lines.get(end)) >= indentation(lines.get(i))) {
          end++;
        }
        stretches.add(new Cell.Answering(named(comment), firstLine + i, firstLine + end - 1));
      }
    }
    return isOneCell && stretches.size() == 1
        ? List.of(Cell.Answering.wholeCell(stretches.get(0).question()))
        : stretches;
  }

  private static int indentation(String line) {
    return line.isBlank() ? Integer.MAX_VALUE : line.length() - line.stripLeading().length();
  }

  private static String named(MatchResult number) {
    return "Q" + number.group(1).replaceFirst("^0+(?=\\d)", "");
  }
}
