package io.lakelab.environment.existing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lakelab.catalog.CatalogAccess;
import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.diagnosis.KnownFault;
import io.lakelab.lab.Lab;
import io.lakelab.outside.Minio;
import io.lakelab.outside.OfficialTrino;
import io.lakelab.outside.OutsideTest;
import io.lakelab.outside.PolarisGateway;
import io.lakelab.outside.PrivateCa;
import io.lakelab.outside.RestFixture;
import io.lakelab.outside.Settings;
import io.lakelab.result.Check;
import io.lakelab.result.Status;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageAccess;
import io.lakelab.storage.StorageClient;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.Jvm;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The labs on parts that the kit did not write, among things that must not be harmed. */
@Tag("slow")
class ExistingEnvironmentTest extends OutsideTest {
  private PrivateCa ca;
  private OfficialTrino trino;
  private StorageAccess learner;
  private StorageAccess manager;
  private List<Object> before;

  @BeforeAll
  void startTrinoAndPlaceTheirThings() throws Exception {
    ca = PrivateCa.make(workspace);
    learner = minio.user("learner", BUCKET);
    manager = minio.user("manager", "demo-bucket");
    trino =
        OfficialTrino.start(
            workspace,
            Map.of(
                CATALOG,
                OfficialTrino.catalog(rest, learner),
                "iceberg",
                OfficialTrino.catalog(restFixture(minio.root()), manager)),
            ca,
            Jvm.QUICK_START);
    try (StorageClient storage = minio.storage();
        RestCatalogClient catalog =
            new RestCatalogClient(
                new CatalogAccess(CATALOG, Map.of("uri", rest.toString())),
                Duration.ofSeconds(30))) {
      Stream.of("cars.csv", "files/source/uploads/customers.csv", "lakelab_0123456789ab/notes.txt")
          .forEach(key -> storage.write(new Location(BUCKET, key), "theirs"));
      Schema schema = new Schema(Types.NestedField.optional(1, "theirs", Types.StringType.get()));
      catalog.createEmptyTable("bronze", "customers_upload", schema);
      catalog.createEmptyTable("cars_demo", "cars", schema);
    }
    before = state();
  }

  @AfterEach
  void nothingOfTheirsHasChangedAndNothingIsLeft() throws Exception {
    assertThat(state()).isEqualTo(before);
  }

  private Settings course() {
    return settings()
        .account("", learner, BUCKET, CATALOG)
        .trino(trino.secureUrl())
        .set("trino.password", OfficialTrino.PASSWORD)
        .set("ca-certificate", ca.certificate())
        .set("shared.bucket", "demo-bucket")
        .set("shared.catalog", "iceberg")
        .account("manager.", manager, "demo-bucket", "iceberg")
        .set("manager.trino.user", "manager")
        .set("classmate.absent", "the fixture has no accounts");
  }

  @Test
  void bothLabsPassAndTheAbsentPartShowsEverywhere() throws Exception {
    Lakelab.Outcome outcome = run(course(), "verify").exits(0);

    assertThat(outcome.results().with(Status.NOT_RUN))
        .extracting(Check::name)
        .containsExactly("One learner cannot read another's bucket or catalog");
    assertThat(outcome.results().versions()).containsEntry("Trino", OfficialTrino.VERSION);
    assertThat(List.of(outcome.output(), outcome.file("index.html"), outcome.file("junit.xml")))
        .allMatch(text -> text.contains("the fixture has no accounts"));
    assertThat(outcome.everything())
        .doesNotContain(
            learner.secretKey(), learner.accessKey(), manager.secretKey(), OfficialTrino.PASSWORD);
  }

  @Test
  void aFailingRunCleansUpToo() throws Exception {
    Folders.edit(
        Folders.copyLab("cars-crud", project).resolve("crud.feature"), "108 rows", "109 rows");
    assertThat(run(course(), "verify", "--tags", "@core").exits(1).output())
        .contains("but 108 changed");
  }

  @Test
  void anInterruptedRunCleansUp() throws Exception {
    try (Lakelab.Running run = startAndAwaitATable()) {
      run.interrupt();
      assertThat(run.finish().exit()).isNotZero();
    }
  }

  @Test
  void cleanRemovesWhatAKilledRunLeftButSparesALiveOne() throws Exception {
    try (Lakelab.Running run = startAndAwaitATable()) {
      Tools.run("sh", "-c", "kill -STOP " + run.process().pid());
      assertThat(run(course(), "clean").exits(0).output()).contains("Its run is still going");
      run.process().destroyForcibly();
      run.finish();
    }
    assertThat(state()).isNotEqualTo(before);
    assertThat(run(course(), "clean").exits(0).output())
        .contains("Remove the namespace cars_demo_lakelab_");
  }

  @Test
  void whatIsSentAgreesWithPolarissApi() throws Exception {
    try (PolarisGateway polaris = new PolarisGateway(rest, learner)) {
      run(polaris.signIn(course()), "verify", "--tags", "@core").exits(0);
      assertThat(polaris.breaches()).isEmpty();
      assertThat(polaris.renewals()).isPositive();
    }
  }

  @Test
  void doctorSignsInWithATokenAndLooksForTheLabsOwnNames() throws Exception {
    Settings settings =
        settings()
            .trino(trino.secureUrl())
            .set("trino.token", OfficialTrino.token())
            .set("ca-certificate", ca.certificate());
    assertThat(run(settings, "doctor", "--lab", "cars-crud").exits(0).output())
        .contains(
            "The namespace demouser_lake.cars_demo exists",
            "s3a://demouser-lake/cars.csv is uploaded");

    Folders.edit(
        Folders.copyLab("cars-crud", project).resolve(Lab.FILE),
        "cars.csv: cars.csv",
        "cars.csv: data/cars.csv");
    assertThat(run(settings, "doctor", "--lab", "cars-crud").exits(1).output())
        .contains("There is no object s3a://demouser-lake/data/cars.csv");
  }

  @Test
  void storageBehindAPrivateCa() throws Exception {
    Minio secure = Minio.start(workspace, ca, BUCKET);
    URI catalog =
        RestFixture.start(
            workspace,
            secure.root(),
            "s3://" + BUCKET + "/",
            List.of(
                "-Djavax.net.ssl.trustStore=" + ca.keyStore(),
                "-Djavax.net.ssl.trustStorePassword=" + PrivateCa.PASSWORD));
    Settings settings = Settings.of(secure.root(), BUCKET, CATALOG, catalog);

    assertThat(run(settings, "doctor").exits(1).output())
        .contains(KnownFault.CERTIFICATE.diagnosis().cause());
    run(settings.set("ca-certificate", ca.certificate()), "doctor").exits(0);
  }

  @Test
  void aRosterIsProbedIntoOneGrid() throws Exception {
    Folders.write(
        project.resolve("class.csv"),
        "\uFEFFStudent;Bucket\r\n<b>kim</b>;demouser-lake\r\nlee;lee-lake\r\nsam;\r\n");
    Lakelab.Outcome outcome =
        run(
                settings().trino(trino.url()).set("storage.bucket", "${BUCKET}"),
                "doctor",
                "--roster",
                "class.csv")
            .exits(2);

    assertThat(outcome.output())
        .containsPattern("<b>kim</b>( +passed){5}")
        .containsPattern("lee +failed: bucket-missing")
        .contains("class.csv:4  With this row:");
    assertThat(outcome.file("index.html")).contains("&lt;b&gt;kim").doesNotContain("<b>kim");
  }

  private Lakelab.Running startAndAwaitATable() throws IOException {
    Lakelab.Running run =
        Lakelab.in(project).start("verify", "--tags", "@core", "--env", course().in(project));
    try (StorageClient storage = minio.storage()) {
      await()
          .atMost(Duration.ofMinutes(2))
          .pollInterval(Duration.ofMillis(20))
          .until(
              () ->
                  storage.list(new Location(BUCKET, "warehouse/cars_demo_lakelab_"), 100).stream()
                      .anyMatch(object -> object.key().endsWith(".metadata.json")));
    }
    return run;
  }
}
