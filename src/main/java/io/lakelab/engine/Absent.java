package io.lakelab.engine;

/** The scenario needs a part that the environment declares absent, and so cannot be run. */
public final class Absent extends org.opentest4j.TestAbortedException {
  public Absent(String reason) {
    super(reason);
  }
}
