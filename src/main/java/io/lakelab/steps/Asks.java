package io.lakelab.steps;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says what a step asks of the table that it names, so that one reading can serve all checks. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Asks {
  Kind value();

  /** Where a kind has a condition, it is the step's last text. */
  enum Kind {
    LOAD,
    INSERT,
    DELETE,
    /** Anything else that depends on how the history is read. */
    HISTORY,
    /** Some of the final rows meet a condition, or none does. */
    FINAL_ROWS
  }
}
