package io.lakelab.environment.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.RESTCompatibilityKitCatalogTests;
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
