package io.lakelab.engine;

import org.opentest4j.TestAbortedException;

/** The scenario needs a part that the environment declares absent, and so cannot be run. */
public final class Absent extends TestAbortedException {
  public Absent(String reason) {
    super(reason);
  }
}
