package io.lakelab.engine.spark;

import io.lakelab.engine.Connector;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Role;
import io.lakelab.engine.SqlSession;
import java.util.LinkedHashMap;
import java.util.Map;

/** Opens sessions in the Spark worker. Their catalog cache is on, as it is for students. */
public final class SparkConnector implements Connector {
  @Override
  public String catalog(Endpoints endpoints) {
    return endpoints.account(Role.LEARNER).catalog().name();
  }

  @Override
  public SqlSession open(Endpoints endpoints, Role role, Terms terms) {
    return new SparkClient(endpoints.spark(), endpoints.sparkSettings(role), terms);
  }

  /** A session of the learner's that always sees the latest commit. */
  public static SparkClient openUncached(Endpoints endpoints, Terms terms) {
    Map<String, String> settings = new LinkedHashMap<>(endpoints.sparkSettings(Role.LEARNER));
    settings.put(
        "spark.sql.catalog.%s.cache-enabled"
            .formatted(endpoints.account(Role.LEARNER).catalog().name()),
        "false");
    return new SparkClient(endpoints.spark(), settings, terms);
  }
}
