package io.lakelab.engine.trino;

import io.lakelab.diagnosis.EngineError;
import io.lakelab.diagnosis.PortProbe;
import io.lakelab.engine.Connector;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Role;
import io.lakelab.engine.SqlSession;
import io.trino.jdbc.TrinoDriver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;

/** Signs in to Trino. */
public final class TrinoConnector implements Connector {
  private static final Duration KNOCK_LIMIT = Duration.ofSeconds(3);

  @Override
  public String catalog(Endpoints endpoints) {
    return endpoints.trino(Role.LEARNER).catalog();
  }

  @Override
  public SqlSession open(Endpoints endpoints, Role role, Terms terms) {
    TrinoAccess access = endpoints.trino(role);
    boolean secure = access.url().getScheme().equals("https");
    String url =
        "jdbc:trino://%s:%d".formatted(access.url().getHost(), PortProbe.portOf(access.url()));
    Properties properties = new Properties();
    properties.putAll(
        Map.of("SSL", String.valueOf(secure), "timezone", "UTC", "source", "lakelab"));
    properties.putAll(access.properties());
    // The driver would retry a closed port for two minutes.
    PortProbe.require("Trino", access.url(), KNOCK_LIMIT);
    try {
      return new TrinoSession(Driver.SHARED.connect(url, properties), terms);
    } catch (SQLException e) {
      throw EngineError.unavailable("Trino at " + access, e);
    }
  }

  /** Loaded at the first sign-in, which a run without Trino never comes to. */
  private static final class Driver {
    static final TrinoDriver SHARED = new TrinoDriver();
  }
}
