package io.lakelab.page;

import io.lakelab.engine.Engine;
import java.util.List;
import java.util.Locale;

/** Reads a file of code into cells, by the tool that wrote it. */
public final class SourceFile {
  private SourceFile() {}

  /** The cells of a script, notebook or SQL file. The engine is that of a plain SQL file. */
  public static List<Cell> cells(String name, String text, Engine engine) {
    if (isNotebook(name) && !text.isBlank()) {
      return Notebook.parse(text, name).code(name);
    } else if (DatabricksExport.wrote(text)) {
      return DatabricksExport.cells(text, isSql(name) ? "sql" : "python", name);
    } else if (isSql(name)) {
      return Cell.sql(engine, Questions.withSemicolons(text), name, 1);
    } else if (ColabExport.wrote(text)) {
      return ColabExport.cells(text, name);
    } else if (PercentScript.isOne(text)) {
      return PercentScript.cells(text, name);
    }
    return List.of(Cell.script(text, name));
  }

  public static boolean isNotebook(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".ipynb");
  }

  public static boolean isSql(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".sql");
  }
}
