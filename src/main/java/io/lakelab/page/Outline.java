package io.lakelab.page;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The headings of a notebook or a file of code, and the chunks of prose and code below them. */
record Outline(List<Heading> headings, List<Chunk> chunks) {
  private static final Pattern SEPARATOR =
      Pattern.compile("(?:#|--) ?(?:%%+(?: +(.*))?|COMMAND -{5,} *|Databricks notebook source *)");
  private static final Pattern PROSE = Pattern.compile("%%.*\\[(markdown|md)]");
  private static final Pattern MARKDOWN_HEADING =
      Pattern.compile("(?:\"\"\")? {0,3}(#{1,6}) +(.*?)[ #\"]*");
  private static final Pattern COMMENT = Pattern.compile("^(?:#|--)(?: MAGIC)?(?: %md\\S*)? ?");
  private static final Pattern CELL_NUMBER = Pattern.compile(", cell (\\d+)$");
  private static final int LEVEL_OF_A_MARKER = 2;

  /**
   * One heading.
   *
   * @param position a notebook's cell number, or a file's line
   */
  record Heading(int position, int level, String title) {}

  /**
   * A cell as its author sees it.
   *
   * @param text as it stands in the file
   * @param introduction the lines of it that are prose: all of a cell of prose, and of code its
   *     title with the comments below that
   * @param prose the same in Markdown
   */
  record Chunk(int position, boolean isCode, String text, String introduction, String prose) {}

  static Outline of(String name, String text) {
    Outline outline = new Outline(new ArrayList<>(), new ArrayList<>());
    if (!SourceFile.isNotebook(name)) {
      outline.readLines(Splitter.on('\n').splitToList(text), ColabExport.wrote(text));
    } else if (!text.isBlank()) {
      Notebook.parse(text, name).cells().forEach(outline::read);
    }
    return outline;
  }

  static int positionOf(Cell cell) {
    Matcher number = CELL_NUMBER.matcher(cell.file());
    return number.find()
        ? Integer.parseInt(number.group(1))
        : cell.line() + (cell.code().startsWith("%%") ? 1 : 0);
  }

  private void read(Notebook.Entry cell) {
    boolean isCode =
        cell.type().equals("code") && !cell.source().matches("(?s)\\s*%%?(md|markdown)\\b.*");
    String prose = isCode ? "" : cell.source().replaceFirst("^\\s*%%?(md|markdown)\\S* ?", "");
    chunks.add(new Chunk(cell.number(), isCode, cell.source(), "", prose));
    findHeadings(prose, line -> cell.number());
  }

  private void readLines(List<String> lines, boolean isColabs) {
    int start = 0;
    for (int end = 1; end <= lines.size(); end++) {
      if (end == lines.size() || SEPARATOR.matcher(lines.get(end)).matches()) {
        read(lines.subList(start, end), start + 1);
        start = end;
      }
    }
    if (isColabs) {
      List<String> shape = PythonText.outline(String.join("\n", lines));
      findHeadings(
          Streams.zip(
                  lines.stream(), shape.stream(), (line, own) -> own.startsWith("\"") ? line : "")
              .collect(joining("\n")),
          line -> line + 1);
    }
  }

  private void read(List<String> lines, int position) {
    Matcher marker = SEPARATOR.matcher(lines.get(0));
    String title =
        marker.matches()
            ? Strings.nullToEmpty(marker.group(1)).replaceAll("\\[\\w+]|\\w+=[\"\\[].*", "").strip()
            : "";
    List<String> body = lines.subList(marker.matches() ? 1 : 0, lines.size());
    boolean isMarkdown =
        PROSE.matcher(lines.get(0)).find()
            || body.stream().anyMatch(line -> line.matches("(#|--) MAGIC %md.*"));
    boolean isTop = position == 1 && !marker.matches();
    boolean hasProse =
        isMarkdown || isTop || (!title.isEmpty() && !lines.get(0).contains("language="));
    List<String> words =
        body.subList(0, hasProse ? lengthOfProse(body, isMarkdown || isTop) : 0).stream()
            .filter(line -> !line.matches("(#|--) *lakelab *:.*|#!.*|#.*coding[:=].*"))
            .toList();
    boolean isCode = !(isMarkdown || isTop) || lengthOfProse(body, true) < body.size();
    String prose =
        words.stream()
            .map(line -> COMMENT.matcher(line).replaceFirst("").replaceAll("^r?\"\"\"|\"\"\"$", ""))
            .collect(joining("\n"))
            .strip();
    if (!title.isEmpty()) {
      headings.add(new Heading(position, LEVEL_OF_A_MARKER, title));
    }
    String heading = !title.isEmpty() ? "## " + title + "\n\n" : "";
    chunks.add(
        new Chunk(
            position,
            isCode,
            String.join("\n", lines),
            Stream.concat(lines.stream().limit(marker.matches() ? 1 : 0), words.stream())
                .collect(joining("\n")),
            heading + prose));
    findHeadings(isMarkdown ? prose : "", line -> position);
  }

  /** How many lines at the start are comments. Loose prose may have blank lines and a docstring. */
  private static int lengthOfProse(List<String> lines, boolean isLoose) {
    boolean quoted = false;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      boolean opens = isLoose && !quoted && line.matches("r?\"\"\".*");
      if (!quoted
          && !opens
          && !(isLoose && line.isBlank())
          && (!COMMENT.matcher(line).lookingAt() || (!isLoose && line.matches("# ?[%!].*")))) {
        return i;
      }
      quoted =
          (quoted || opens)
              && !line.substring(opens ? line.indexOf('"') + 3 : 0)
                  .stripTrailing()
                  .endsWith("\"\"\"");
    }
    return lines.size();
  }

  private void findHeadings(String markdown, IntUnaryOperator positionOfLine) {
    boolean fenced = false;
    List<String> lines = markdown.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      fenced ^= lines.get(i).stripLeading().startsWith("```");
      Matcher heading = MARKDOWN_HEADING.matcher(lines.get(i));
      if (!fenced && heading.matches()) {
        headings.add(
            new Heading(positionOfLine.applyAsInt(i), heading.group(1).length(), heading.group(2)));
      }
    }
  }
}
