package io.lakelab.page;

import com.google.common.base.Ascii;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a page that can be run.
 *
 * @param line where its code starts
 * @param heading the section that it stands in
 * @param skip why it is not run, or empty
 * @param fails the text of the error that it should end in, which may be empty, or null if it
 *     should not
 */
public record Block(
    int line,
    String heading,
    Language language,
    String code,
    String skip,
    @Nullable String fails,
    @Nullable ExpectedOutput claim,
    Variant variant) {
  /** What runs a block. */
  public enum Language {
    PYTHON,
    SPARK_SQL,
    TRINO_SQL,
    GHERKIN,
    /** A place for the code that a task withholds. The block has its title. */
    SOLUTION,
    OTHER
  }

  /**
   * When a block is run. Blocks of one group stand in for each other, and option 0 is the page's
   * first reading.
   *
   * @param tab whether the group is a set of tabs, of which a reader picks the same one throughout
   */
  record Variant(int group, int option, boolean tab) {
    static final Variant ALWAYS = new Variant(0, 0, false);
  }

  Block claiming(ExpectedOutput shown) {
    return new Block(
        line,
        heading,
        language,
        code,
        skip,
        fails == null && shown.isError() ? "" : fails,
        shown,
        variant);
  }

  Block as(Variant other) {
    return new Block(line, heading, language, code, skip, fails, claim, other);
  }

  Block in(Language other) {
    return new Block(line, heading, other, code, skip, fails, claim, variant);
  }

  /** A name that survives edits elsewhere on the page, so that releases can be compared. */
  public String name() {
    String first =
        code.lines()
            .map(String::strip)
            .filter(text -> !text.isEmpty() && !text.startsWith("%%"))
            .findFirst()
            .orElse("");
    return (heading.isEmpty() ? "" : heading + ": ") + Ascii.truncate(first, 70, "...");
  }
}
