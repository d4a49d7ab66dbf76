package io.lakelab.protocol;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the kit asks of a worker. Each request is answered by replies that end in Done or Failed.
 */
public sealed interface Request extends Serializable {
  /** Starts the engine. The reply's facts are the versions that really run. */
  record Start(Map<String, String> settings) implements Request {}

  /** Opens a Spark session that shares no catalog, view or key with any other. */
  record OpenSession(int session, Map<String, String> settings) implements Request {}

  record CloseSession(int session) implements Request {}

  /** Runs a statement in Spark and sends its rows. */
  record Sql(int session, String text) implements Request {}

  /**
   * Has Spark's grammar read a statement, without running it. A syntax error fails as it would in a
   * run. A statement that only some extension can read gets no reply but Done.
   */
  record Parse(int session, String text) implements Request {}

  /** Makes files the session's current DataFrame, and sends its columns. */
  record Read(
      int session, String format, String path, Map<String, String> options, @Nullable String schema)
      implements Request {}

  /** Sends the rows of the current DataFrame. */
  record Collect(int session) implements Request {}

  /** Creates or replaces a table from the current DataFrame. */
  record Write(int session, String table, Map<String, String> properties) implements Request {}

  /** Registers the current DataFrame as a temp view. */
  record CreateView(int session, String name) implements Request {}

  /** Runs a query, and keeps its rows in the driver's memory as a temp view. */
  record Hold(int session, String query, String view) implements Request {}

  /** Gives Trino an Iceberg catalog. */
  record AddCatalog(String name, Map<String, String> properties) implements Request {}

  /** Lets a user into Trino, to see exactly these catalogs. */
  record Admit(String user, Set<String> catalogs) implements Request {}
}
