package io.lakelab.engine;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.lakelab.catalog.CatalogAccess;
import io.lakelab.catalog.CatalogClient;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.spark.SparkEngine;
import io.lakelab.engine.trino.TrinoAccess;
import io.lakelab.storage.Location;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where the parts of a lakehouse are and how to sign in: all that a lake knows of its environment.
 * Asking for a part that is declared absent throws {@link NotCheckableException}.
 */
public interface Endpoints {
  /** Hadoop's defaults would keep a step waiting for minutes on a store that is down. */
  Map<String, String> FEW_RETRIES =
      ImmutableMap.of("fs.s3a.attempts.maximum", "1", "fs.s3a.retry.limit", "2");

  Account account(Role role);

  /** The roles that have an account. */
  default Set<Role> roles() {
    return EnumSet.allOf(Role.class);
  }

  String sharedBucket();

  String sharedCatalog();

  /** Other names that Spark knows an account's own catalog by. */
  List<String> aliases();

  SparkEngine spark();

  /** The log of the learner's catalog, or nothing if the catalog is not one that keeps a log. */
  default List<Commit> commits() {
    return List.of();
  }

  /** Whether the learner deleted an object that is there only so that history can be read. */
  default boolean wasDeleted(Location object) {
    return false;
  }

  /** The sole use of something, until it is closed. */
  interface Lease extends AutoCloseable {
    @Override
    void close();
  }

  /**
   * Where lakes of the same names share one Trino, points its catalogs at this one. They stay so
   * until another lake takes the lease.
   */
  default Lease leaseTrino() {
    return () -> {};
  }

  /** Waits until Trino is up. */
  TrinoAccess trino(Role role);

  /** The learner's settings, as the defaults of a whole Spark context. */
  default Map<String, String> contextSettings() {
    Map<String, String> settings = new LinkedHashMap<>();
    sparkSettings(Role.LEARNER)
        .forEach(
            (key, value) ->
                settings.put(key.startsWith("fs.") ? "spark.hadoop." + key : key, value));
    return settings;
  }

  /** The settings of a Spark session that signs in as this role. */
  default Map<String, String> sparkSettings(Role role) {
    Account account = account(role);
    Map<String, String> settings = new LinkedHashMap<>(account.storage().hadoopProperties());
    settings.putAll(FEW_RETRIES);
    Stream.concat(Stream.of(account.catalog().name()), aliases().stream())
        .forEach(name -> settings.putAll(account.catalog().sparkSettings(name)));
    if (role != Role.LEARNER) {
      // The learner's catalog with this role's keys: what someone who goes looking would set up.
      CatalogAccess learners = account(Role.LEARNER).catalog();
      Map<String, String> properties = new LinkedHashMap<>(account.catalog().properties());
      properties.keySet().removeAll(CatalogClient.ADDRESS_PROPERTIES);
      properties.putAll(
          Maps.filterKeys(learners.properties(), CatalogClient.ADDRESS_PROPERTIES::contains));
      settings.putAll(
          new CatalogAccess(learners.name(), properties).sparkSettings(learners.name()));
    }
    return settings;
  }
}
