package io.lakelab.catalog;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.TableMetadata;

/** The kit's own view of a catalog, which no engine's cache stands in front of. */
public interface CatalogClient extends AutoCloseable {
  /** The properties that say which catalog is meant, as opposed to who is asking. */
  Set<String> ADDRESS_PROPERTIES = Set.of("type", "uri", "warehouse", "prefix");

  /** The namespaces at the top. */
  List<String> namespaces();

  boolean hasNamespace(String namespace);

  /** The tables of a namespace, or none if there is no such namespace. */
  List<String> tables(String namespace);

  Optional<TableMetadata> load(String namespace, String table);

  /** The namespace's folder in storage, if the catalog tells it. */
  Optional<String> location(String namespace);

  /** Drops a namespace with its tables and views, and leaves their files. */
  void drop(String namespace);

  @Override
  void close();
}
