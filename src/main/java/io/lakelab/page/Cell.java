package io.lakelab.page;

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
 * @param variable the name under which Python gets a statement's DataFrame, or empty
 */
public record Cell(Kind kind, String code, String file, int line, String variable) {
  private static final Pattern CELL_MAGIC = Pattern.compile("\\s*%%(\\w+)([^\n]*)");
  private static final Pattern VARIABLE = Pattern.compile("(?:--var|-v)[ =](\\w+)");
  private static final Pattern OPTIONS =
      Pattern.compile("(\\s*(--(var|limit)[ =]\\w+|-[vl] \\w+))*");

  /** What runs a cell. */
  public enum Kind {
    /** A whole Python file, which starts with no names of the cells before it. */
    SCRIPT,
    PYTHON,
    SPARK_SQL,
    TRINO_SQL
  }

  public static Cell script(String code, String file) {
    return new Cell(Kind.SCRIPT, code, file, 1, "");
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
                    line + statement.linesBefore(),
                    ""))
        .toList();
  }

  /** A notebook's cell, which a magic on its first line may make SQL. */
  public static List<Cell> notebook(String code, String file, int line) {
    Matcher magic = CELL_MAGIC.matcher(code);
    if (!magic.lookingAt()) {
      return List.of(new Cell(Kind.PYTHON, code, file, line, ""));
    }
    String blankLines = code.substring(0, magic.end()).replaceAll("[^\n]", "");
    String body = code.substring(magic.end());
    return switch (magic.group(1)) {
      case "sql", "sparksql", "spark_sql" -> {
        String variable =
            VARIABLE
                .matcher(magic.group(2))
                .results()
                .map(match -> match.group(1))
                .findFirst()
                .orElse("");
        yield sql(
                Engine.SPARK,
                blankLines + OPTIONS.matcher(magic.group(2)).replaceFirst("") + body,
                file,
                line)
            .stream()
            .map(cell -> new Cell(cell.kind(), cell.code(), file, cell.line(), variable))
            .toList();
      }
      case "trino" -> sql(Engine.TRINO, blankLines + body, file, line);
      case "time", "timeit", "capture", "python" -> notebook(blankLines + body, file, line);
      case "markdown", "md", "html" -> List.of();
      default ->
          List.of(new Cell(Kind.PYTHON, blankLines + "!%%" + magic.group(1), file, line, ""));
    };
  }

  /** The text of one of the file's lines, if it is in this cell. */
  public String lineAt(int number) {
    return number < line
        ? ""
        : code.lines().skip((long) number - line).findFirst().orElse("").strip();
  }
}
