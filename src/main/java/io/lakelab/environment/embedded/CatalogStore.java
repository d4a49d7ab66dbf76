package io.lakelab.environment.embedded;

import io.lakelab.storage.StorageAccess;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.aws.HttpClientProperties;
import org.apache.iceberg.jdbc.JdbcCatalog;

/**
 * The catalogs in one SQLite file. Each writes its metadata to its owner's bucket, with their keys.
 */
public final class CatalogStore implements AutoCloseable {
  private final Path database;
  private final Map<String, JdbcCatalog> open = new HashMap<>();

  public CatalogStore(Path database) {
    this.database = database;
  }

  public synchronized JdbcCatalog catalog(String name, String bucket, StorageAccess storage) {
    return open.computeIfAbsent(
        name,
        key -> {
          Map<String, String> properties = new HashMap<>(storage.icebergProperties());
          // For the reason that Storage gives.
          properties.put("s3.chunked-encoding-enabled", "false");
          // The store is always beside this catalog.
          properties.put(HttpClientProperties.PROXY_USE_ENVIRONMENT_VARIABLE_VALUES, "false");
          properties.put(HttpClientProperties.PROXY_USE_SYSTEM_PROPERTY_VALUES, "false");
          properties.putAll(
              Map.of(
                  "uri",
                  "jdbc:sqlite:" + database.toUri(),
                  "warehouse",
                  "s3://" + bucket + "/warehouse",
                  "clients",
                  "1",
                  "jdbc.schema-version",
                  "V1",
                  "jdbc.strict-mode",
                  "true",
                  "jdbc.synchronous",
                  "OFF",
                  "jdbc.journal_mode",
                  "MEMORY",
                  "jdbc.busy_timeout",
                  "30000",
                  "http-client.type",
                  "urlconnection"));
          JdbcCatalog catalog = new JdbcCatalog();
          catalog.initialize(name, properties);
          return catalog;
        });
  }

  @Override
  public synchronized void close() {
    open.values().forEach(JdbcCatalog::close);
    open.clear();
  }
}
