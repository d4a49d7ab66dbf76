package io.lakelab.worker;

import java.util.List;
import org.apache.iceberg.MetadataTableType;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.RESTCatalog;

/**
 * A REST catalog that takes the names that a Hadoop catalog does, for a learner's own Spark. A
 * table's namespace is made with it, and a table that has none is kept in {@code default}.
 */
public final class HadoopLikeCatalog extends RESTCatalog {
  private static final String ROOT = "default";

  @Override
  public List<TableIdentifier> listTables(Namespace namespace) {
    if (!namespace.isEmpty()) {
      return super.listTables(namespace);
    }
    return namespaceExists(Namespace.of(ROOT))
        ? super.listTables(Namespace.of(ROOT)).stream()
            .map(table -> TableIdentifier.of(table.name()))
            .toList()
        : List.of();
  }

  @Override
  public Table loadTable(TableIdentifier name) {
    if (name.namespace().length() != 1 || MetadataTableType.from(name.name()) == null) {
      return super.loadTable(placed(name));
    }
    return super.loadTable(
        super.tableExists(name)
            ? name
            : TableIdentifier.of(ROOT, name.namespace().level(0), name.name()));
  }

  @Override
  public boolean tableExists(TableIdentifier name) {
    return super.tableExists(placed(name));
  }

  @Override
  public Catalog.TableBuilder buildTable(TableIdentifier name, Schema schema) {
    return super.buildTable(withNamespace(name), schema);
  }

  @Override
  public Table registerTable(TableIdentifier name, String metadataFile) {
    return super.registerTable(withNamespace(name), metadataFile);
  }

  @Override
  public boolean dropTable(TableIdentifier name) {
    return super.dropTable(placed(name));
  }

  @Override
  public boolean dropTable(TableIdentifier name, boolean purge) {
    return super.dropTable(placed(name), purge);
  }

  @Override
  public void renameTable(TableIdentifier from, TableIdentifier to) {
    super.renameTable(placed(from), placed(to));
  }

  private TableIdentifier withNamespace(TableIdentifier name) {
    TableIdentifier table = placed(name);
    if (!namespaceExists(table.namespace())) {
      createNamespace(table.namespace());
    }
    return table;
  }

  private static TableIdentifier placed(TableIdentifier name) {
    return name.hasNamespace() ? name : TableIdentifier.of(ROOT, name.name());
  }
}
