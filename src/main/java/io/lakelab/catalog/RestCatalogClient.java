package io.lakelab.catalog;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.guard.WriteScope;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.rest.RESTCatalog;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A REST catalog, reached through Iceberg's own client. */
public final class RestCatalogClient implements CatalogClient {
  private static final Logger LOG = LoggerFactory.getLogger(RestCatalogClient.class);

  private final RESTCatalog catalog = new RESTCatalog();

  private final WriteScope writes;

  /** Signs in, and from then on waits this long for each answer. */
  public RestCatalogClient(CatalogAccess access, Duration patience) {
    this(access, WriteScope.wholeLakehouse(), patience);
  }

  public RestCatalogClient(CatalogAccess access, WriteScope writes, Duration patience) {
    this.writes = writes;
    Map<String, String> properties =
        new HashMap<>(
            Map.of(
                "rest.client.max-retries",
                "1",
                "rest.client.connection-timeout-ms",
                "2000",
                "rest.client.socket-timeout-ms",
                String.valueOf(patience.toMillis())));
    properties.putAll(access.properties());
    // Table metadata arrives in the server's replies, so no file is ever opened.
    properties.put("io-impl", InMemoryFileIO.class.getName());
    run(() -> catalog.initialize(access.name(), properties));
  }

  @Override
  public boolean hasNamespace(String namespace) {
    return call(() -> catalog.namespaceExists(Namespace.of(namespace)));
  }

  @Override
  @CanIgnoreReturnValue
  public List<String> namespaces() {
    return call(() -> catalog.listNamespaces().stream().map(Namespace::toString).sorted().toList());
  }

  /** The client's properties, with those that the server added. */
  public Map<String, String> properties() {
    return catalog.properties();
  }

  public void createNamespace(String namespace) {
    writes.requireNamespace(namespace);
    run(() -> catalog.createNamespace(Namespace.of(namespace)));
  }

  /** Makes a namespace and an empty table, for which the server itself must write to storage. */
  public void createEmptyTable(String namespace, String table, Schema schema) {
    createNamespace(namespace);
    run(() -> catalog.createTable(TableIdentifier.of(namespace, table), schema));
  }

  @Override
  public List<String> tables(String namespace) {
    return ifThere(() -> catalog.listTables(Namespace.of(namespace))).orElse(List.of()).stream()
        .map(TableIdentifier::name)
        .sorted()
        .toList();
  }

  @Override
  public Optional<TableMetadata> load(String namespace, String table) {
    return ifThere(() -> (BaseTable) catalog.loadTable(TableIdentifier.of(namespace, table)))
        .map(loaded -> loaded.operations().current());
  }

  @Override
  public Optional<String> location(String namespace) {
    return Optional.ofNullable(
        call(() -> catalog.loadNamespaceMetadata(Namespace.of(namespace))).get("location"));
  }

  @Override
  public void drop(String namespace) {
    writes.requireNamespace(namespace);
    run(() -> drop(Namespace.of(namespace)));
  }

  private void drop(Namespace namespace) {
    catalog.listNamespaces(namespace).stream()
        .filter(
            child ->
                child.length() > namespace.length() && child.level(0).equals(namespace.level(0)))
        .forEach(this::drop);
    catalog.listTables(namespace).forEach(table -> catalog.dropTable(table, false));
    try {
      catalog.listViews(namespace).forEach(catalog::dropView);
    } catch (UnsupportedOperationException | RESTException e) {
      // A catalog without views has none to drop. If one does remain, the next line says so.
      LOG.debug("Could not drop the views of {}", namespace, e);
    }
    catalog.dropNamespace(namespace);
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(catalog, e -> LOG.warn("Could not close a catalog client", e));
  }

  private static void run(Runnable request) {
    try {
      request.run();
    } catch (RuntimeException e) {
      throw EngineError.of("The catalog", e);
    }
  }

  private static <T> Optional<T> ifThere(Supplier<T> request) {
    try {
      return Optional.of(request.get());
    } catch (NoSuchTableException | NoSuchNamespaceException e) {
      return Optional.empty();
    } catch (RuntimeException e) {
      throw EngineError.of("The catalog", e);
    }
  }

  @CanIgnoreReturnValue
  private static <T> T call(Supplier<T> request) {
    try {
      return request.get();
    } catch (RuntimeException e) {
      throw EngineError.of("The catalog", e);
    }
  }
}
