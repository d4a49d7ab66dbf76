package io.lakelab.engine.spark;

import com.google.common.collect.Streams;
import io.lakelab.catalog.CatalogClient;
import io.lakelab.engine.Engine;
import io.lakelab.result.LakelabException;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageClient;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.TableMetadata;

/** A catalog that the kit has no client for, such as a Hive metastore, reached through Spark. */
public record SparkCatalogClient(Supplier<SparkClient> spark, StorageClient storage, String catalog)
    implements CatalogClient {

  @Override
  public boolean hasNamespace(String namespace) {
    return namespaces().contains(namespace);
  }

  @Override
  public List<String> namespaces() {
    return column("SHOW NAMESPACES IN " + Engine.SPARK.identifier(catalog), 0);
  }

  @Override
  public List<String> tables(String namespace) {
    return hasNamespace(namespace) ? column("SHOW TABLES IN " + name(namespace), 1) : List.of();
  }

  @Override
  public Optional<TableMetadata> load(String namespace, String table) {
    if (tables(namespace).stream().noneMatch(table::equalsIgnoreCase)) {
      return Optional.empty();
    }
    List<String> files =
        column(
            "SELECT file FROM %s.%s.metadata_log_entries"
                .formatted(name(namespace), Engine.SPARK.quoted(table)),
            0);
    String file = files.get(files.size() - 1);
    Location location =
        Location.parse(file)
            .orElseThrow(
                () ->
                    LakelabException.unreachable(
                        "The table's metadata is not in S3 storage: " + file));
    return Optional.of(storage.readMetadata(location));
  }

  @Override
  public Optional<String> location(String namespace) {
    return Streams.stream(spark.get().run("DESCRIBE NAMESPACE " + name(namespace)).rows())
        .filter(row -> Objects.equals(row.get(0), "Location"))
        .map(row -> String.valueOf(row.get(1)))
        .findFirst();
  }

  @Override
  public void drop(String namespace) {
    for (String table : tables(namespace)) {
      spark.get().run("DROP TABLE %s.%s".formatted(name(namespace), Engine.SPARK.quoted(table)));
    }

    spark.get().run("DROP NAMESPACE " + name(namespace));
  }

  @Override
  public void close() {
    // The session and the storage client belong to the lake.
  }

  private String name(String namespace) {
    return Engine.SPARK.identifier(catalog) + "." + Engine.SPARK.identifier(namespace);
  }

  private List<String> column(String sql, int position) {
    return Streams.stream(spark.get().run(sql).rows())
        .map(row -> String.valueOf(row.get(position)))
        .toList();
  }
}
