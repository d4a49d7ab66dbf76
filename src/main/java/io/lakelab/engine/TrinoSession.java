package io.lakelab.engine;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.lakelab.diagnosis.Blame;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.diagnosis.PortProbe;
import io.lakelab.guard.TrinoGuard;
import io.lakelab.guard.WriteScope;
import io.lakelab.process.BackgroundTask;
import io.lakelab.process.Deadline;
import io.lakelab.protocol.Reply;
import io.lakelab.table.Rows;
import io.trino.jdbc.TrinoDriver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A JDBC connection to Trino. */
public final class TrinoSession implements SqlSession {
  private static final Logger LOG = LoggerFactory.getLogger(TrinoSession.class);
  private static final TrinoDriver DRIVER = new TrinoDriver();
  private static final Duration KNOCK_LIMIT = Duration.ofSeconds(3);

  /** Trino's codes for the user's errors come before this one. */
  private static final int FIRST_INTERNAL_ERROR = 0x1_0000;

  private final Connection connection;
  private final Duration limit;
  private final Journal journal;

  private final WriteScope writes;
  private final TrinoGuard guard;

  TrinoSession(TrinoAccess access, WriteScope writes, Duration limit, Journal journal) {
    this.guard =
        new TrinoGuard(writes, this::currentSchema, sql -> executeWithin(sql, limit, 0).rows());
    this.writes = writes;
    this.limit = limit;
    this.journal = journal;
    boolean secure = access.url().getScheme().equals("https");
    int port = access.url().getPort() >= 0 ? access.url().getPort() : secure ? 443 : 80;
    Properties properties = new Properties();
    properties.putAll(
        Map.of("SSL", String.valueOf(secure), "timezone", "UTC", "source", "lakelab"));
    properties.putAll(access.properties());
    // The driver would retry a closed port for two minutes.
    PortProbe.require("Trino", access.url(), port, KNOCK_LIMIT);
    try {
      connection =
          DRIVER.connect("jdbc:trino://%s:%d".formatted(access.url().getHost(), port), properties);
    } catch (SQLException e) {
      throw EngineError.unavailable("Trino at " + access, Reply.Failed.of(e).causes());
    }
  }

  @Override
  public Answer run(String sql) {
    return run(sql, limit, 0);
  }

  /**
   * Runs a statement under another time limit, and keeps this many rows, or with 0 all. Where the
   * whole lakehouse is the run's own, Trino's access rules are all the guard that it needs.
   */
  public Answer run(String sql, Duration timeLimit, int mostRows) {
    // The CLI takes a closing semicolon, and the driver does not.
    String text = sql.strip().replaceFirst(";$", "");
    return journal.answer(
        Engine.TRINO,
        text,
        () -> {
          Runnable afterwards = writes.isWholeLakehouse() ? () -> {} : guard.check(text);
          Answer answer = executeWithin(text, timeLimit, mostRows);
          afterwards.run();
          return answer;
        });
  }

  private String currentSchema() {
    try {
      return Strings.nullToEmpty(connection.getSchema());
    } catch (SQLException e) {
      throw EngineError.of(Engine.TRINO.label(), e);
    }
  }

  private Answer executeWithin(String sql, Duration timeLimit, int mostRows) {
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(mostRows);
      BackgroundTask<Answer> execution =
          new BackgroundTask<>("trino-query", () -> execute(statement, sql));
      return execution.await(timeLimit).orElseThrow(() -> Deadline.timeOut("Trino", timeLimit));
    } catch (SQLException e) {
      throw EngineError.of(Engine.TRINO.label(), e);
    }
  }

  private static Answer execute(Statement statement, String sql) {
    try {
      if (!statement.execute(sql)) {
        return new Answer(
            Engine.TRINO, new Rows(List.of()), OptionalLong.of(statement.getLargeUpdateCount()));
      }
      try (ResultSet result = statement.getResultSet()) {
        return new Answer(Engine.TRINO, TrinoType.rows(result), OptionalLong.empty());
      }
    } catch (SQLException e) {
      // A failure on the server arrives as one class whose text names the real one.
      List<String> causes =
          new ArrayList<>(Lists.transform(Throwables.getCausalChain(e), Throwable::toString));
      if (causes.get(0).contains("Query failed (#") && e.getErrorCode() < FIRST_INTERNAL_ERROR) {
        causes.set(0, causes.get(0) + "\n" + Blame.TRINO_USER_ERROR);
      }
      throw EngineError.of(Engine.TRINO.label(), causes);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.warn("Could not close a connection to Trino", e);
    }
  }
}
