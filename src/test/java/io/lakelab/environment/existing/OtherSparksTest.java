package io.lakelab.environment.existing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.google.common.collect.Streams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Role;
import io.lakelab.environment.LocalSpark;
import io.lakelab.environment.SparkJars;
import io.lakelab.guard.GuardScripts;
import io.lakelab.lab.Lab;
import io.lakelab.lab.SparkIcebergVersions;
import io.lakelab.outside.OfficialTrino;
import io.lakelab.outside.OutsideTest;
import io.lakelab.outside.Services;
import io.lakelab.outside.Settings;
import io.lakelab.outside.SparkHome;
import io.lakelab.process.ChildProcess;
import io.lakelab.process.Workspace;
import io.lakelab.result.Check;
import io.lakelab.result.Results;
import io.lakelab.result.Status;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageClient;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.Jars;
import io.lakelab.toolchain.Jvm;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The cars lab on each kind of Spark and catalog that an environment file can name. */
@Tag("slow")
class OtherSparksTest extends OutsideTest {
  private static final List<String> FLAGS =
      Stream.concat(Jvm.QUICK_START.stream(), LocalSpark.OPENS.stream()).toList();

  private OfficialTrino trino;

  @BeforeAll
  void startTrino() throws Exception {
    trino =
        OfficialTrino.start(
            workspace,
            Map.of(CATALOG, OfficialTrino.catalog(rest, minio.root())),
            null,
            Jvm.QUICK_START);
  }

  @Test
  void theUsersOwnSparkHome() throws Exception {
    Path home =
        SparkHome.make(
            workspace,
            SparkHome.additions(workspace, SparkIcebergVersions.pinned()),
            SparkHome.defaults(CATALOG, rest, minio.root()));
    assertThat(
            verifyCars(settings().set("spark.mode", "home").set("spark.home", home)).environment())
        .contains("the Spark in " + home);
  }

  @Test
  void aStandaloneClusterWithTwoWorkers() throws Exception {
    Path home =
        SparkHome.make(
            workspace, SparkHome.additions(workspace, SparkIcebergVersions.pinned()), Map.of());
    int port = Services.freePort();
    URI master = Services.local("spark", port);
    List<ChildProcess> cluster =
        new ArrayList<>(List.of(daemon(home, port, "org.apache.spark.deploy.master.Master")));
    for (String name : List.of("first", "second")) {
      cluster.add(
          daemon(
              home,
              Services.freePort(),
              "org.apache.spark.deploy.worker.Worker",
              "--cores",
              "1",
              "--memory",
              "1g",
              "--work-dir",
              home.resolve(name).toString(),
              master.toString()));
    }

    verifyCars(
        settings()
            .set("spark.mode", "cluster")
            .set("spark.url", master)
            .set(
                "spark.conf",
                Map.of("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1")));

    cluster.forEach(ChildProcess::close);
    assertThat(List.of(home.resolve("first"), home.resolve("second")))
        .allSatisfy(work -> assertThat(work).isDirectoryRecursivelyContaining("glob:**/stderr"));
  }

  @Test
  void spark41ThroughSparkConnect() throws Exception {
    SparkIcebergVersions versions = SparkIcebergVersions.pinned().unless("4.1.2", null);
    int port = Services.freePort();
    List<String> flags = new ArrayList<>(FLAGS);
    flags.addAll(
        List.of(
            "-Dspark.connect.grpc.binding.address=127.0.0.1",
            "-Dspark.connect.grpc.binding.port=" + port));
    LocalSpark.SETTINGS.forEach((key, value) -> flags.add("-D" + key + "=" + value));
    List<Path> jars =
        Stream.concat(
                new Jars(
                        "Spark Connect",
                        Stream.of("connect", "sql", "mllib")
                            .map("org.apache.spark:spark-%s_2.13:4.1.2"::formatted)
                            .toList(),
                        null,
                        List.of(
                            "org.apache.spark:spark-streaming_2.13",
                            "org.apache.spark:spark-graphx_2.13",
                            "org.apache.spark:spark-mllib-local_2.13"))
                    .resolve(workspace).stream(),
                SparkHome.additions(workspace, versions).stream())
            .toList();
    try (ChildProcess server =
        Services.start(
            workspace,
            "connect",
            Services.java(
                workspace,
                17,
                flags,
                jars,
                "org.apache.spark.sql.connect.service.SparkConnectServer"),
            port)) {
      Settings settings =
          settings()
              .set("spark.mode", "connect")
              .set("spark.url", Services.local("sc", port))
              .set("spark.settings", "file");
      assertThat(verifyCars(settings).versions()).containsEntry("Spark", "4.1.2");
      playGuardScript(settings, Engine.SPARK, "spark");
      assertThat(server.isAlive()).isTrue();
    }
  }

  @Test
  void aHiveMetastore() throws Exception {
    int port = Services.freePort();
    Map<String, String> endpoints = new HashMap<>(minio.root().hadoopProperties());
    endpoints.putAll(
        Map.of(
            "hive.metastore.warehouse.dir",
            "s3a://" + BUCKET + "/hive",
            "datanucleus.schema.autoCreateAll",
            "true",
            "hive.metastore.schema.verification",
            "false"));
    Path configuration =
        Folders.write(
                workspace.scratch("hive").resolve("hive-site.xml"),
                endpoints.entrySet().stream()
                    .map(
                        entry ->
                            "<property><name>%s</name><value>%s</value></property>"
                                .formatted(entry.getKey(), entry.getValue()))
                    .collect(joining("", "<configuration>", "</configuration>")))
            .getParent();
    List<Path> jars =
        Streams.concat(
                Stream.of(configuration),
                SparkJars.all(SparkIcebergVersions.pinned(), "hive", workspace).stream(),
                Jars.of("Disruptor", "com.lmax:disruptor:3.4.4").resolve(workspace).stream())
            .toList();
    Services.start(
        workspace,
        "metastore",
        Services.java(
            workspace,
            17,
            FLAGS,
            jars,
            "org.apache.hadoop.hive.metastore.HiveMetaStore",
            "-p",
            String.valueOf(port)),
        port);
    Settings settings =
        settings()
            .set("catalog.type", "hive")
            .set("catalog.uri", Services.local("thrift", port))
            .set("catalog.properties", Map.of("table-default.engine.hive.lock-enabled", "false"));

    Results results = run(settings, "verify", "cars-crud").exits(0).results();

    assertThat(results.with(Status.PASSED))
        .extracting(Check::name)
        .contains("The table outlives Spark");
    assertThat(results.with(Status.NOT_RUN))
        .allMatch(check -> check.reason().contains("trino absent"));
    assertThat(minio.contents(BUCKET).keySet()).noneMatch(key -> key.contains(LakeNames.MARK));
    run(settings, "doctor").exits(0);
  }

  @CanIgnoreReturnValue
  private Results verifyCars(Settings settings) throws Exception {
    List<Object> before = state();
    Results results = run(settings.trino(trino.url()), "verify", "cars-crud").exits(0).results();
    assertThat(results.with(Status.NOT_RUN)).isEmpty();
    assertThat(state()).isEqualTo(before);
    return results;
  }

  @Test
  void spark41AndTheOfficialTrinoWriteOnlyInsideTheRunsNames() throws Exception {
    Settings settings = settings().set("spark.version", "4.1.2").trino(trino.url());
    playGuardScript(settings, Engine.SPARK, "spark");
    playGuardScript(settings, Engine.TRINO, "trino");
  }

  private void playGuardScript(Settings settings, Engine engine, String script) throws Exception {
    EnvironmentConfig lakehouse = EnvironmentFile.read(Path.of(settings.in(project)), name -> null);
    try (Workspace own = Tools.workspace(project.resolve("logs"));
        StorageClient storage = minio.storage();
        RestCatalogClient catalog =
            new RestCatalogClient(
                lakehouse.accounts().get(Role.LEARNER).catalog(), Duration.ofSeconds(30))) {
      storage.write(new Location(BUCKET, "finance/raw/a.csv"), "1\n");
      catalog.createEmptyTable(
          "finance",
          "ledger",
          new Schema(Types.NestedField.optional(1, "id", Types.IntegerType.get())));
      try (Lake lake = new ExistingEnvironment(lakehouse, own).lend(Lab.blank(), Set.of())) {
        String manifest = catalog.load("finance", "ledger").orElseThrow().metadataFileLocation();
        GuardScripts.play(lake, engine, script);
        assertThat(catalog.load("finance", "ledger").orElseThrow().metadataFileLocation())
            .isEqualTo(manifest);
      } finally {
        catalog.drop("finance");
      }
    }
  }

  private ChildProcess daemon(Path home, int port, String main, String... arguments) {
    ProcessBuilder command =
        Services.java(
            workspace,
            17,
            FLAGS,
            List.of(home.resolve("jars/*")),
            ObjectArrays.concat(
                new String[] {
                  main, "--host", "127.0.0.1", "--port", String.valueOf(port), "--webui-port", "0"
                },
                arguments,
                String.class));
    command
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.12",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1"));
    return Services.start(workspace, "cluster", command, port);
  }
}
