package io.lakelab.result;

/** What became of a check or a step. */
public enum Status {
  PASSED("passed"),
  FAILED("failed"),
  NOT_RUN("not run");

  private final String label;

  Status(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
