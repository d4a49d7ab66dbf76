package io.lakelab.page;

import com.google.common.base.CharMatcher;
import io.lakelab.engine.Engine;
import io.lakelab.engine.SqlText;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of code that runs, and fails, by itself.
 *
 * @param file where it comes from, as an error should name it
 * @param line the number of its first line there
 * @param answers the stretches of it that answer questions, of which the first that fits counts
 */
public record Cell(Kind kind, String code, String file, int line, List<Answering> answers) {
  private static final Pattern PROSE = Pattern.compile("\\s*%%(markdown|md|html)\\b");
  private static final Pattern COLAB_TITLE = Pattern.compile("\\A\\s*# ?@title.*(?=\\s+%%)");
  private static final Pattern LANGUAGE_ALONE =
      Pattern.compile("\\s*%(?:(?:sql|python|scala|r|sh)\\h*\n\\s*\\S|md\\b)");
  private static final Pattern LANGUAGE =
      Pattern.compile("(\\s*)%(sql|python|md(?:-sandbox)?|scala|r|sh|fs)(?!\\S)");
  private static final Pattern TRINO =
      Pattern.compile("(?m)^\\s*(\\w+ ?= ?)?%%?trino\\b|\\btrino(\\.dbapi|://)");

  /** What runs a cell. */
  public enum Kind {
    /** A whole Python file, which starts with no names of the cells before it. */
    SCRIPT,
    /** A notebook's cell, which IPython runs. */
    PYTHON,
    /** The same from Databricks, where there is more SQL than Spark's, and tables of its own. */
    DATABRICKS,
    SPARK_SQL,
    TRINO_SQL
  }

  /** Some lines of a file, which answer a question. */
  public record Answering(String question, int firstLine, int lastLine) {
    static Answering wholeCell(String question) {
      return new Answering(question, 0, Integer.MAX_VALUE);
    }
  }

  public Cell(Kind kind, String code, String file, int line) {
    this(kind, code, file, line, List.of());
  }

  public Cell answering(List<Answering> stretches) {
    return new Cell(kind, code, file, line, List.copyOf(stretches));
  }

  public Cell withCode(String other) {
    return new Cell(kind, other, file, line, answers);
  }

  /** Such as {@code lab.ipynb, cell 3} or {@code lab.sql, line 12}. */
  public String place() {
    boolean isWhole = kind == Kind.SCRIPT || file.matches(".*, cell \\d+");
    return isWhole
        ? file
        : "%s, line %d".formatted(file, line + code.lines().takeWhile(String::isBlank).count());
  }

  public static Cell script(String code, String file) {
    return new Cell(Kind.SCRIPT, code, file, 1);
  }

  /** One cell for each statement of a text. */
  public static List<Cell> sql(Engine engine, String text, String file, int line) {
    return SqlText.statements(text).stream()
        .map(
            statement ->
                new Cell(
                    engine == Engine.SPARK ? Kind.SPARK_SQL : Kind.TRINO_SQL,
                    statement.text(),
                    file,
                    line + statement.linesBefore()))
        .toList();
  }

  /** A notebook's cell, or none if it is prose. Only Databricks has a language alone on a line. */
  public static List<Cell> notebook(String code, String file, int line) {
    if (LANGUAGE_ALONE.matcher(code).lookingAt()) {
      return databricks(code, "python", file, line);
    }
    return code.isBlank() || PROSE.matcher(code).lookingAt()
        ? List.of()
        : List.of(
            new Cell(
                Kind.PYTHON,
                COLAB_TITLE
                    .matcher(code)
                    .replaceFirst(title -> CharMatcher.is('\n').retainFrom(title.group())),
                file,
                line));
  }

  /** A cell of Databricks, in IPython's spelling. Its first word may name another language. */
  static List<Cell> databricks(String code, String usualLanguage, String file, int line) {
    Matcher named = LANGUAGE.matcher(code);
    if (!named.lookingAt()) {
      return code.isBlank()
          ? List.of()
          : List.of(
              usualLanguage.equals("python") || code.stripLeading().startsWith("%")
                  ? new Cell(Kind.DATABRICKS, code, file, line)
                  : new Cell(Kind.DATABRICKS, "%%" + usualLanguage + "\n" + code, file, line - 1));
    }
    String language = named.group(2);
    String rest = code.substring(named.end());
    String spelled =
        language.equals("python") ? rest.replaceFirst("^\\h+", "") : "%%" + language + rest;
    return language.startsWith("md")
        ? List.of()
        : List.of(new Cell(Kind.DATABRICKS, named.group(1) + spelled, file, line));
  }

  /** Whether Trino should be started for it. */
  public boolean usesTrino() {
    return kind == Kind.TRINO_SQL || (kind != Kind.SPARK_SQL && TRINO.matcher(code).find());
  }

  /** The text of one of the file's lines, if it is in this cell. */
  public String lineAt(int number) {
    return number < line
        ? ""
        : code.lines().skip((long) number - line).findFirst().orElse("").strip();
  }
}
