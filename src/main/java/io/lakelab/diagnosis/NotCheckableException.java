package io.lakelab.diagnosis;

import org.opentest4j.TestAbortedException;

/** The scenario needs a part that the environment declares absent, and so cannot be run. */
public final class NotCheckableException extends TestAbortedException {
  public NotCheckableException(String reason) {
    super(reason);
  }
}
