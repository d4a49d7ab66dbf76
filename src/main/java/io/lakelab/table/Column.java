package io.lakelab.table;

/**
 * A column, with its type as Spark spells it: {@code int}, {@code decimal(4,0)}, {@code string}.
 */
public record Column(String name, String type) {
  /** Whether the type is binary floating point, where arithmetic is inexact. */
  boolean isFloating() {
    return type.equals("double") || type.equals("float");
  }

  /** {@code number} for any kind of number, {@code text} for a string, and otherwise the type. */
  public String family() {
    return baseType().matches(".*int|decimal|float|double")
        ? "number"
        : type.equals("string") ? "text" : type;
  }

  public boolean isNamed(String other) {
    return name.equalsIgnoreCase(other);
  }

  /** The type without its parameters: {@code decimal} for {@code decimal(4,0)}. */
  public String baseType() {
    return type.replaceFirst("(?s)[(<].*", "");
  }
}
