package io.lakelab.environment.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.rest.RESTCompatibilityKitCatalogTests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Iceberg's own namespace and table tests. They need Hadoop, and so a JVM of their own. */
class CompatibilityKit extends RESTCompatibilityKitCatalogTests {
  @Override
  protected String baseTableLocation(TableIdentifier identifier) {
    return "s3://warehouse/kit/" + identifier.namespace() + "/" + identifier.name();
  }

  /** The original moves a file on the local disk. This catalog's files are in S3. */
  @Override
  @Test
  public void testLoadTableWithMissingMetadataFile(@TempDir Path unused) {
    TableIdentifier name = TableIdentifier.of("lost", "table");
    catalog().createNamespace(name.namespace());
    BaseTable table = (BaseTable) catalog().createTable(name, SCHEMA);
    String file = table.operations().current().metadataFileLocation();
    table.io().deleteFile(file);

    assertThatThrownBy(() -> catalog().loadTable(name))
        .isInstanceOf(NotFoundException.class)
        .hasMessageContaining(file);
    catalog().dropTable(name, false);
    catalog().dropNamespace(name.namespace());
  }

  public static void main(String[] arguments) {
    SummaryGeneratingListener summary = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(CompatibilityKit.class))
                .build(),
            summary);
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    summary.getSummary().printFailuresTo(out, 3);
    summary.getSummary().printTo(out);
    System.exit((int) summary.getSummary().getTotalFailureCount());
  }
}
