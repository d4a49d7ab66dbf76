package io.lakelab.engine;

import io.lakelab.engine.spark.SparkConnector;
import io.lakelab.engine.trino.TrinoConnector;
import java.util.Locale;
import org.apiguardian.api.API;

/** A SQL engine. */
@API(status = API.Status.STABLE)
public enum Engine {
  SPARK("Spark", "`", Need.SPARK, new SparkConnector()),
  TRINO("Trino", "\"", Need.TRINO, new TrinoConnector());

  /** Each engine's label, as a step may name it. */
  public static final String LABELS = "Spark|Trino";

  private final String label;
  private final String quote;
  private final Need need;
  private final Connector connector;

  Engine(String label, String quote, Need need, Connector connector) {
    this.label = label;
    this.quote = quote;
    this.need = need;
    this.connector = connector;
  }

  public static Engine labelled(String label) {
    return valueOf(label.toUpperCase(Locale.ROOT));
  }

  public Need need() {
    return need;
  }

  Connector connector() {
    return connector;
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
