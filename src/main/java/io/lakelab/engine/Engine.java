package io.lakelab.engine;

/** A SQL engine. */
public enum Engine {
  SPARK("Spark", "`"),
  TRINO("Trino", "\"");

  private final String label;
  private final String quote;

  Engine(String label, String quote) {
    this.label = label;
    this.quote = quote;
  }

  public String label() {
    return label;
  }

  /** A name as this engine's SQL needs it: bare if it is plain, else in quotes. */
  public String identifier(String name) {
    return name.matches("[A-Za-z_][A-Za-z0-9_]*") ? name : quoted(name);
  }

  public String quoted(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }
}
