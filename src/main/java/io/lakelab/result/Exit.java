package io.lakelab.result;

/** How a job ends, from best to worst. */
public enum Exit {
  HELD(0),
  FAILED(1),
  BAD_INPUT(2),
  UNREACHABLE(3);

  private final int code;

  Exit(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }
}
