package io.lakelab.engine.trino;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.lakelab.diagnosis.Blame;
import io.lakelab.engine.Connector;
import io.lakelab.engine.Engine;
import io.lakelab.engine.JdbcSession;
import io.lakelab.guard.StatementGuard;
import io.lakelab.table.Rows;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Trino's own part of a JDBC session: its grammar, its types and its errors. */
final class TrinoSession extends JdbcSession {
  /** Trino's codes for the user's errors come before this one. */
  private static final int FIRST_INTERNAL_ERROR = 0x1_0000;

  private final TrinoGuard guard;

  TrinoSession(Connection connection, Connector.Terms terms) {
    super(Engine.TRINO, connection, terms);
    this.guard = new TrinoGuard(terms.writes(), this::currentSchema, this::ask);
  }

  @Override
  protected StatementGuard guard() {
    return guard;
  }

  @Override
  protected Rows rows(ResultSet result) throws SQLException {
    return TrinoType.rows(result);
  }

  @Override
  protected List<String> causes(SQLException error) {
    // A failure on the server arrives as one class whose text names the real one.
    List<String> causes =
        new ArrayList<>(Lists.transform(Throwables.getCausalChain(error), Throwable::toString));
    if (causes.get(0).contains("Query failed (#") && error.getErrorCode() < FIRST_INTERNAL_ERROR) {
      causes.set(0, causes.get(0) + "\n" + Blame.TRINO_USER_ERROR);
    }
    return causes;
  }
}
