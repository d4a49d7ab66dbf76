package io.lakelab.outside;

import io.lakelab.process.Workspace;
import io.lakelab.storage.StorageAccess;
import io.lakelab.toolchain.Jars;
import io.lakelab.toolchain.PinnedVersions;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Iceberg's own REST catalog server, which has one catalog and no sign-in. */
public final class RestFixture {
  private RestFixture() {}

  public static URI start(
      Workspace workspace, StorageAccess storage, String warehouse, List<String> flags) {
    return start(workspace, Services.freePort(), storage, warehouse, flags);
  }

  public static URI start(
      Workspace workspace, int port, StorageAccess storage, String warehouse, List<String> flags) {
    Map<String, String> properties = new HashMap<>(storage.icebergProperties());
    properties.putAll(
        Map.of(
            "rest.port",
            String.valueOf(port),
            "warehouse",
            warehouse,
            "uri",
            "jdbc:sqlite:catalog.db",
            "jdbc.strict-mode",
            "true",
            "jdbc.busy_timeout",
            "30000"));
    ProcessBuilder command =
        Services.java(
            workspace, 17, flags, jars(workspace), "org.apache.iceberg.rest.RESTCatalogServer");
    command.environment().putAll(asVariables(properties));
    Services.start(workspace, "rest-fixture", command, port);
    return Services.local("http", port);
  }

  /** The fixture's POM declares no dependencies. */
  public static List<Path> jars(Workspace workspace) {
    String iceberg = PinnedVersions.version("iceberg-client");
    return Stream.of(
            Jars.of(
                "Iceberg's REST fixture",
                "org.apache.iceberg:iceberg-open-api:jar:test-fixtures:" + iceberg,
                "org.apache.iceberg:iceberg-core:" + iceberg,
                "org.apache.iceberg:iceberg-core:jar:tests:" + iceberg,
                "org.apache.iceberg:iceberg-aws:" + iceberg,
                "org.apache.iceberg:iceberg-aws-bundle:" + iceberg,
                "org.eclipse.jetty.ee10:jetty-ee10-servlet:12.1.10",
                "org.eclipse.jetty.compression:jetty-compression-server:12.1.10",
                "org.eclipse.jetty.compression:jetty-compression-gzip:12.1.10",
                "org.xerial:sqlite-jdbc:3.54.1.0"),
            hadoop())
        .flatMap(jars -> jars.resolve(workspace).stream())
        .toList();
  }

  public static Jars hadoop() {
    return Jars.of(
        "Hadoop",
        "org.apache.hadoop:hadoop-client-runtime:" + PinnedVersions.version("hadoop-aws"));
  }

  /**
   * Catalog properties as the fixture and the compatibility kit read them from their environment.
   */
  public static Map<String, String> asVariables(Map<String, String> properties) {
    return properties.entrySet().stream()
        .collect(
            Collectors.toMap(
                entry ->
                    "CATALOG_"
                        + entry
                            .getKey()
                            .replace("-", "__")
                            .replace('.', '_')
                            .toUpperCase(Locale.ROOT),
                Map.Entry::getValue));
  }
}
