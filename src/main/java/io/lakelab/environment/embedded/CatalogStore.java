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
    return open.computeIfAbsent(name, key -> open(name, bucket, storage));
  }

  private JdbcCatalog open(String name, String bucket, StorageAccess storage) {
    Map<String, String> properties = new HashMap<>(storage.icebergProperties());
    properties.put("uri", "jdbc:sqlite:" + database.toUri());
    properties.put("warehouse", "s3://" + bucket + "/warehouse");
    properties.put("clients", "1");
    properties.put("jdbc.schema-version", "V1");
    properties.put("jdbc.strict-mode", "true");
    properties.put("jdbc.synchronous", "OFF");
    properties.put("jdbc.journal_mode", "MEMORY");
    properties.put("jdbc.busy_timeout", "30000");
    properties.put("http-client.type", "urlconnection");
    // For the reason that StorageClient gives.
    properties.put("s3.chunked-encoding-enabled", "false");
    // The store is always beside this catalog.
    properties.put(HttpClientProperties.PROXY_USE_ENVIRONMENT_VARIABLE_VALUES, "false");
    properties.put(HttpClientProperties.PROXY_USE_SYSTEM_PROPERTY_VALUES, "false");
    JdbcCatalog catalog = new JdbcCatalog();
    catalog.initialize(name, properties);
    return catalog;
  }

  @Override
  public synchronized void close() {
    open.values().forEach(JdbcCatalog::close);
    open.clear();
  }
}
