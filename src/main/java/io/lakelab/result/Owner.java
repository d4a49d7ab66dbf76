package io.lakelab.result;

/** Whose fault a failure is. */
public enum Owner {
  LAB("the lab"),
  ENVIRONMENT("the environment"),
  KIT("lakelab"),
  /** An error that nobody recognises, which is therefore not held against a lab or a student. */
  UNKNOWN("an unknown origin");

  private final String label;

  Owner(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
