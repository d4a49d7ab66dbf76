package io.lakelab.engine;

import com.google.common.base.Strings;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.guard.StatementGuard;
import io.lakelab.process.BackgroundTask;
import io.lakelab.process.Deadline;
import io.lakelab.table.Rows;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** A session on any engine that has a JDBC driver. */
public abstract class JdbcSession implements SqlSession {
  private final Engine engine;
  private final Connection connection;
  private final Connector.Terms terms;

  protected JdbcSession(Engine engine, Connection connection, Connector.Terms terms) {
    this.engine = engine;
    this.connection = connection;
    this.terms = terms;
  }

  protected abstract StatementGuard guard();

  protected abstract Rows rows(ResultSet result) throws SQLException;

  /** What a failed statement said, outermost cause first. */
  protected abstract List<String> causes(SQLException error);

  @Override
  public Answer run(String sql) {
    return run(sql, terms.limit(), 0);
  }

  /**
   * Runs a statement under another time limit, and keeps this many rows, or with 0 all. Where the
   * whole lakehouse is the run's own, the engine's access rules are all the guard that it needs.
   */
  public Answer run(String sql, Duration limit, int mostRows) {
    // A CLI takes a closing semicolon, and a driver does not.
    String text = sql.strip().replaceFirst(";$", "");
    Supplier<Answer> execution = () -> executeWithin(text, limit, mostRows);
    return terms
        .journal()
        .answer(
            engine,
            text,
            terms.writes().isWholeLakehouse() ? execution : () -> guard().run(text, execution));
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      LoggerFactory.getLogger(getClass()).warn("Could not close a connection", e);
    }
  }

  /** Empty while the session has none. */
  protected final String currentSchema() {
    try {
      return Strings.nullToEmpty(connection.getSchema());
    } catch (SQLException e) {
      throw EngineError.of(engine.label(), e);
    }
  }

  /** For the guard's own questions, which are neither guarded nor noted. */
  protected final Rows ask(String sql) {
    return executeWithin(sql, terms.limit(), 0).rows();
  }

  private Answer executeWithin(String sql, Duration limit, int mostRows) {
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(mostRows);
      return new BackgroundTask<>("query", () -> execute(statement, sql))
          .await(limit)
          .orElseThrow(() -> Deadline.timeOut(engine.label(), limit));
    } catch (SQLException e) {
      throw EngineError.of(engine.label(), e);
    }
  }

  private Answer execute(Statement statement, String sql) {
    try {
      return statement.execute(sql)
          ? new Answer(engine, rows(statement.getResultSet()), OptionalLong.empty())
          : new Answer(
              engine, new Rows(List.of()), OptionalLong.of(statement.getLargeUpdateCount()));
    } catch (SQLException e) {
      throw EngineError.of(engine.label(), causes(e));
    }
  }
}
