package io.lakelab.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.catalog.CatalogAccess;
import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.environment.LocalSpark;
import io.lakelab.lab.SparkIcebergVersions;
import io.lakelab.outside.Minio;
import io.lakelab.outside.OfficialTrino;
import io.lakelab.outside.RestFixture;
import io.lakelab.outside.Services;
import io.lakelab.outside.SparkHome;
import io.lakelab.process.BackgroundTask;
import io.lakelab.process.Workspace;
import io.lakelab.result.Secrets;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageAccess;
import io.lakelab.storage.StorageClient;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.PinnedVersions;
import io.lakelab.toolchain.Python;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a user would wire up without the kit: MinIO, the REST fixture, Trino and PySpark, untuned.
 */
final class StockStack implements AutoCloseable {
  private final Workspace workspace = Tools.workspace(Path.of("target/test-logs/stock"));
  private final int minioPort = Services.freePort();
  private final int restPort = Services.freePort();
  private final StorageAccess keys = Minio.rootAt(Services.local("http", minioPort));
  private final URI rest = Services.local("http", restPort);
  private final Path sparkHome =
      SparkHome.stock(
          workspace,
          SparkHome.additions(workspace, SparkIcebergVersions.pinned()),
          SparkHome.defaults("lake", rest, keys));
  private final BackgroundTask<Minio> minio = new BackgroundTask<>("minio", this::startMinio);
  private final BackgroundTask<URI> catalog =
      new BackgroundTask<>(
          "catalog",
          () -> RestFixture.start(workspace, restPort, keys, "s3://lake/warehouse", List.of()));
  private final BackgroundTask<OfficialTrino> trino =
      new BackgroundTask<>(
          "trino",
          () ->
              OfficialTrino.start(
                  workspace, Map.of("lake", OfficialTrino.catalog(rest, keys)), null, List.of()));

  /** Lays the files out, and starts nothing. */
  StockStack() throws IOException {}

  /** Starts every part side by side, and runs the core statements of both labs. */
  void runCore() throws Exception {
    Stream.of(minio, catalog, trino).forEach(BackgroundTask::start);
    Process python =
        python(Path.of("src/test/resources/benchmark/core.py"))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    workspace.own(() -> python.descendants().forEach(ProcessHandle::destroyForcibly));
    try (BufferedReader lines = python.inputReader(UTF_8);
        Writer answers = python.outputWriter(UTF_8)) {
      String line = lines.readLine();
      for (; line != null && line.startsWith("TRINO "); line = lines.readLine()) {
        try (Connection connection =
                DriverManager.getConnection(
                    "jdbc:trino://" + trino.get().url().getAuthority(), "learner", null);
            java.sql.Statement statement = connection.createStatement()) {
          if (statement.execute(line.substring("TRINO ".length()))) {
            assertThat(statement.getResultSet().next()).isTrue();
          }
        }
        answers.append('\n').flush();
      }
      assertThat(line).contains("Surendra");
    }
  }

  /** Starts storage and the catalog, which are all that a script needs. */
  void startServers() {
    Stream.of(minio.start(), catalog.start()).forEach(BackgroundTask::get);
  }

  void upload(Path file, String key) {
    try (StorageClient storage = minio.get().storage()) {
      storage.upload(file, new Location("lake", key));
    }
  }

  /** Runs a script for a shipped lab, in namespaces of its own. */
  void run(String script) {
    String namespace = "n" + Secrets.randomHex(4);
    try (RestCatalogClient client =
        new RestCatalogClient(
            new CatalogAccess("lake", Map.of("uri", rest.toString())), Duration.ofMinutes(1))) {
      client.createNamespace(namespace);
      String filled =
          script
              .replace("cars_demo", namespace)
              .replace("\"bike-share\"", "\"lake\"")
              .replaceAll("\\b(bronze|silver|gold)\\b", namespace + "_$1")
              .replaceAll("(?i)<(your )?(bucket|catalog)>", "lake")
              .replaceAll("(?i)<(your )?endpoint>", keys.endpoint().toString())
              .replace("<Access Key>", keys.accessKey())
              .replace("<Secret Key>", keys.secretKey());
      Tools.run(
          python(Folders.write(workspace.scratch("scripts").resolve(namespace + ".py"), filled)));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    workspace.close();
  }

  private Minio startMinio() throws Exception {
    Minio started = Minio.start(workspace, minioPort, null, "lake");
    try (StorageClient storage = started.storage()) {
      storage.upload(Path.of("fixtures/cars-crud/cars.csv"), new Location("lake", "cars.csv"));
      storage.upload(
          Path.of("fixtures/upload-register/customers.csv"), new Location("lake", "customers.csv"));
    }
    return started;
  }

  private ProcessBuilder python(Path script) {
    ProcessBuilder command =
        new ProcessBuilder(
                Python.installed(PinnedVersions.version("spark"), workspace)
                    .interpreter()
                    .toString(),
                script.toAbsolutePath().toString())
            .directory(workspace.scratch("work").toFile());
    command.environment().putAll(LocalSpark.LOOPBACK);
    command
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                sparkHome.toString(),
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "COS_ACCESS_KEY",
                keys.accessKey(),
                "COS_SECRET_KEY",
                keys.secretKey()));
    return command;
  }
}
