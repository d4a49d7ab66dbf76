package io.lakelab.program;

import io.lakelab.table.Rows;
import org.jspecify.annotations.Nullable;

/** One thing that a cell printed or showed. */
public sealed interface Output {
  /** How it looks as text. */
  String text();

  /** What the code printed. */
  record Text(String text) implements Output {}

  /**
   * The result of a query, or a Spark or pandas DataFrame. For a handout, Spark's times and nested
   * values are the text that Spark makes of them.
   *
   * @param shown how many of the rows the text has
   * @param more whether the result has more rows than were kept
   */
  record Table(String text, Style style, Rows rows, int shown, boolean more) implements Output {
    /** Whose way of drawing a table the text follows. */
    public enum Style {
      SPARK,
      TRINO,
      OTHER
    }

    /** Whether the text leaves rows out. */
    public boolean isShortened() {
      return more || shown < rows.size();
    }
  }

  /** The plain value that a cell ended in, in the forms that a table's cell has. */
  record Value(String text, @Nullable Object value) implements Output {}

  /**
   * The place of what a harmless command, such as an install, would have printed had it been run.
   */
  record PassedOver() implements Output {
    @Override
    public String text() {
      return "";
    }
  }

  /** A chart, as a PNG file in Base64. */
  record Picture(String png) implements Output {
    @Override
    public String text() {
      return "";
    }
  }
}
