package io.lakelab.engine;

import org.apiguardian.api.API;

/** What a scenario asks of an environment, so that only that is started. */
@API(status = API.Status.STABLE)
public enum Need {
  SPARK,
  TRINO,
  /** The scenario looks at files or plans, which settings for small data would change. */
  STOCK_SETTINGS,
  /** The scenario ends Spark's process, and so leaves the next one a cold JVM. */
  RESTART
}
