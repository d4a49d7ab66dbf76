package io.lakelab.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a difference as text, ready to show.
 *
 * @param more how many differing rows are not among the lines
 */
public record Mismatch(List<String> columns, List<Line> lines, long more) {
  /** How a row differs. */
  public enum Kind {
    CHANGED,
    MISSING,
    EXTRA
  }

  /** One differing row. */
  public record Line(Kind kind, List<Cell> cells) {}

  /** A cell, with what was expected in its place if that was something else. */
  public record Cell(String value, @Nullable String expected) {}
}
