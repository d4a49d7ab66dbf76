package io.lakelab.engine;

import java.util.Locale;

/** Whom a scenario acts as. */
public enum Role {
  LEARNER("the learner"),
  CLASSMATE("another learner"),
  MANAGER("a manager");

  private final String label;

  Role(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** The name in an environment file. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
