package io.lakelab.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.lakelab.diagnosis.KnownFault;
import io.lakelab.engine.Account;
import io.lakelab.engine.Role;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.lab.Lab;
import io.lakelab.lab.SparkIcebergVersions;
import io.lakelab.outside.OfficialTrino;
import io.lakelab.outside.OutsideTest;
import io.lakelab.outside.PolarisGateway;
import io.lakelab.outside.Services;
import io.lakelab.outside.Settings;
import io.lakelab.outside.SparkHome;
import io.lakelab.protocol.Wire;
import io.lakelab.result.Status;
import io.lakelab.storage.StorageAccess;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import io.lakelab.toolchain.Jars;
import io.lakelab.toolchain.Jdk;
import io.lakelab.toolchain.Jvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fault is really put into a server or a Spark, and doctor must name it and nothing else. */
@Tag("slow")
class FaultsTest extends OutsideTest {
  private static final String PREFIX = "spark.sql.catalog." + CATALOG;

  private OfficialTrino trino;
  private Tenant tenant;

  private interface Injection {
    Settings into(Settings healthy) throws Exception;
  }

  @BeforeAll
  void startTheRest() throws Exception {
    StorageAccess root = minio.root();
    String healthy = OfficialTrino.catalog(rest, root);
    trino =
        OfficialTrino.start(
            workspace,
            Map.of(
                CATALOG,
                healthy,
                "no_s3",
                healthy.replaceAll("(?m)^(fs|s3)\\..*\n", ""),
                "elsewhere",
                OfficialTrino.catalog(restFixture(root), root),
                "no_route",
                healthy.replace(
                    root.endpoint().toString(),
                    Services.local("http", Services.freePort()).toString())),
            null,
            Jvm.QUICK_START);
    tenant =
        workspace.own(
            new EmbeddedEnvironment(workspace)
                .tenant(Lab.blank(), workspace.scratch("tenant"), Tenant.Terms.PLAIN));
  }

  Stream<Arguments> faults() {
    StorageAccess root = minio.root();
    return Stream.of(
        fault(
            KnownFault.UNREACHABLE,
            "Storage",
            settings ->
                settings.set("storage.endpoint", Services.local("http", Services.freePort()))),
        fault(
            KnownFault.UNREACHABLE,
            "Catalog",
            settings ->
                settings.set(
                    "catalog.uri",
                    Services.local(
                        "http",
                        workspace.own(new ServerSocket(0, 9, Wire.LOOPBACK)).getLocalPort()))),
        fault(
            KnownFault.UNREACHABLE,
            "Trino",
            settings -> settings.trino(Services.local("http", Services.freePort()))),
        fault(
            KnownFault.TRINO_CANNOT_REACH_STORAGE,
            "Trino",
            settings -> settings.trino(trino.url()).set("trino.catalog", "no_route")),
        fault(
            KnownFault.PATH_STYLE_OFF,
            "Storage",
            settings ->
                settings
                    .set("storage.endpoint", "http://localhost:" + root.endpoint().getPort())
                    .set("storage.path-style", false)),
        fault(
            KnownFault.CONSOLE_PORT,
            "Storage",
            settings -> settings.set("storage.endpoint", minio.console())),
        fault(
            KnownFault.BUCKET_MISSING,
            "Storage",
            settings -> settings.set("storage.bucket", "never-made")),
        fault(
            KnownFault.ACCESS_KEY,
            "Storage",
            settings -> settings.set("storage.access-key", "nobody-at-all")),
        fault(
            KnownFault.SECRET_KEY,
            "Storage",
            settings -> settings.set("storage.secret-key", "a-wrong-secret")),
        fault(
            KnownFault.CATALOG_STORAGE_KEYS,
            "Catalog",
            settings ->
                settings.set(
                    "catalog.uri",
                    restFixture(
                        new StorageAccess(
                            root.endpoint(),
                            root.region(),
                            true,
                            root.accessKey(),
                            "a-wrong-secret")))),
        fault(
            KnownFault.REGION_MISSING,
            "Spark",
            settings -> withoutDefault(settings, PREFIX + ".client.region")),
        fault(
            KnownFault.FILE_IO_GOES_TO_AWS,
            "Spark",
            settings -> withoutDefault(settings, PREFIX + ".s3.endpoint")),
        fault(KnownFault.HADOOP_AWS_MISSING, "Spark", settings -> withJars(settings, "hadoop-aws")),
        fault(
            KnownFault.HADOOP_AWS_MISMATCH,
            "Spark",
            settings -> withJars(settings, "hadoop-aws", "org.apache.hadoop:hadoop-aws:3.4.2")),
        fault(
            KnownFault.AWS_SDK_MISSING,
            "Spark",
            settings -> withJars(settings, "iceberg-aws-bundle")),
        fault(
            KnownFault.ICEBERG_RUNTIME_MISSING,
            "Spark",
            settings -> withJars(settings, "iceberg-spark")),
        fault(
            KnownFault.ICEBERG_RUNTIME_MISMATCH,
            "Spark",
            settings ->
                withJars(
                    settings,
                    "iceberg-spark",
                    "org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.11.0")),
        fault(
            KnownFault.JAVA_VERSION,
            "Spark",
            settings ->
                withoutDefault(settings, "none")
                    .set("spark.java-home", Jdk.find(25, "The test", workspace).home())),
        fault(
            KnownFault.SPARK_CRASH,
            "Spark",
            settings ->
                withJars(
                    settings,
                    "iceberg-",
                    "org.apache.iceberg:iceberg-spark-runtime-3.5_2.12:1.7.1",
                    "org.apache.iceberg:iceberg-aws-bundle:1.7.1")),
        fault(
            KnownFault.EXTENSIONS_MISSING,
            "Spark",
            settings -> withoutDefault(settings, "spark.sql.extensions")),
        fault(
            KnownFault.CATALOG_UNKNOWN_TO_SPARK,
            "Spark",
            settings -> withoutDefault(settings, PREFIX)),
        fault(
            KnownFault.OAUTH_CREDENTIAL,
            "Catalog",
            settings -> embedded().set("catalog.credential", "nobody:a-wrong-secret")),
        fault(
            KnownFault.OAUTH_SCOPE,
            "Catalog",
            settings -> embedded().set("catalog.scope", "catalog")),
        fault(
            KnownFault.WAREHOUSE_UNKNOWN,
            "Catalog",
            settings -> embedded().set("catalog.warehouse", "s3://warehouse/")),
        fault(
            KnownFault.NO_PRIVILEGE,
            "Catalog",
            settings -> embedded().set("catalog.warehouse", tenant.sharedCatalog())),
        fault(
            KnownFault.VENDING_UNAVAILABLE,
            "Catalog",
            settings -> workspace.own(new PolarisGateway(rest, null)).signIn(settings)),
        fault(
            KnownFault.TRINO_NO_FILE_SYSTEM,
            "Trino",
            settings -> settings.trino(trino.url()).set("trino.catalog", "no_s3")),
        fault(
            KnownFault.DIFFERENT_CATALOGS,
            "Trino",
            settings -> settings.trino(trino.url()).set("trino.catalog", "elsewhere")));
  }

  @ParameterizedTest(name = "{0} in {1}")
  @MethodSource("faults")
  void isNamedAndNoHealthyLayerIsBlamed(KnownFault fault, String layer, Injection injection)
      throws Exception {
    List<Object> before = state();
    // With a hosts file of its own the JVM asks no name server about bucket.localhost.
    Lakelab lakelab =
        Lakelab.in(project)
            .with(
                "JAVA_TOOL_OPTIONS",
                "-Djdk.net.hosts.file="
                    + Folders.write(
                        project.resolve("hosts"),
                        "127.0.0.1 localhost " + InetAddress.getLocalHost().getHostName() + "\n"));

    assertNamed(
        lakelab.run("doctor", "--env", injection.into(settings()).in(project)), fault, layer);
    assertThat(state()).isEqualTo(before);
  }

  @Test
  void anIcebergTooOldForTrinosFiles() throws Exception {
    assertNamed(
        Lakelab.in(project).run("doctor", "--iceberg", "1.10.1"),
        KnownFault.TRINO_FILES_TOO_NEW,
        "Round trip");
  }

  @Test
  void aHealthyLakehousePassesWithANoteOnSparksCache() throws Exception {
    assertThat(run(settings().trino(trino.url()), "doctor").exits(0).output())
        .contains("Note (spark-cache)");
  }

  private static void assertNamed(Lakelab.Outcome outcome, KnownFault fault, String layer)
      throws IOException {
    assertThat(
            outcome.exits(1).results().with(Status.FAILED).stream()
                .map(check -> check.group() + " " + check.failure().diagnosis()))
        .as(outcome.output())
        .containsExactly(layer + " " + fault.diagnosis());
    assertThat(outcome.everything()).doesNotContain("a-wrong-secret", "root/secret");
  }

  private static Arguments fault(KnownFault fault, String layer, Injection injection) {
    return arguments(fault, layer, injection);
  }

  private Settings embedded() {
    Account account = tenant.account(Role.LEARNER);
    Map<String, String> catalog = account.catalog().properties();
    Settings settings =
        Settings.of(
            account.storage(),
            account.bucket(),
            account.catalog().name(),
            URI.create(catalog.get("uri")));
    Stream.of("warehouse", "credential", "scope")
        .forEach(key -> settings.set("catalog." + key, catalog.get(key)));
    return settings;
  }

  private Settings withoutDefault(Settings settings, String key) throws IOException {
    Map<String, String> defaults = SparkHome.defaults(CATALOG, rest, minio.root());
    defaults.remove(key);
    return settings
        .set("spark.mode", "home")
        .set(
            "spark.home",
            SparkHome.make(
                workspace,
                SparkHome.additions(workspace, SparkIcebergVersions.pinned()),
                defaults));
  }

  private Settings withJars(Settings settings, String leftOut, String... others)
      throws IOException {
    List<Path> jars =
        Stream.concat(
                SparkHome.additions(workspace, SparkIcebergVersions.pinned()).stream()
                    .filter(jar -> !jar.getFileName().toString().startsWith(leftOut)),
                Stream.of(others).map(other -> Jars.alone(other, other, workspace)))
            .toList();
    return settings
        .set("spark.mode", "home")
        .set(
            "spark.home",
            SparkHome.make(workspace, jars, SparkHome.defaults(CATALOG, rest, minio.root())));
  }
}
