package io.lakelab.result;

import java.util.Locale;

/** What became of a check or a step. */
public enum Status {
  PASSED,
  FAILED,
  NOT_RUN;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
