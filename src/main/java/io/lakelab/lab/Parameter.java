package io.lakelab.lab;

import java.util.Locale;

/** What a constant in a learner's code stands for. */
public enum Parameter {
  ACCESS_KEY,
  SECRET_KEY,
  ENDPOINT,
  REGION,
  BUCKET,
  CATALOG,
  NAMESPACE,
  LEARNER;

  /** The name in lab.yaml, such as {@code access-key}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
