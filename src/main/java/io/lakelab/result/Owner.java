package io.lakelab.result;

/** Whose fault a failure is. */
public enum Owner {
  LAB("the lab"),
  ENVIRONMENT("the environment"),
  KIT("lakelab");

  private final String label;

  Owner(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
