package io.lakelab.environment.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakelab.catalog.CatalogAccess;
import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.diagnosis.KnownFault;
import io.lakelab.engine.Account;
import io.lakelab.engine.Role;
import io.lakelab.lab.Lab;
import io.lakelab.process.BackgroundTask;
import io.lakelab.process.Workspace;
import io.lakelab.protocol.Wire;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageAccess;
import io.lakelab.storage.StorageClient;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.Bucket;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** The embedded servers keep accounts and tenants apart. */
class TenantTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  @TempDir static Path folder;
  private static Workspace workspace;
  private static EmbeddedEnvironment environment;
  private static Tenant tenant;

  @BeforeAll
  static void start() {
    workspace = Tools.workspace(folder.resolve("logs"));
    environment = new EmbeddedEnvironment(workspace);
    tenant =
        workspace.own(environment.tenant(Lab.blank(), folder.resolve("first"), Tenant.Terms.PLAIN));
    storage(tenant.account(Role.LEARNER).storage())
        .write(new Location("warehouse", "secret.txt"), "mine");
  }

  @AfterAll
  static void stop() {
    workspace.close();
  }

  @Test
  void theCatalogServesOnWithHundredsOfIdleClients() {
    CatalogAccess access = tenant.account(Role.CLASSMATE).catalog();
    for (int i = 0; i < 250; i++) {
      workspace.own(new RestCatalogClient(access, PATIENCE)).createNamespace("idle_" + i);
    }

    assertThat(workspace.own(new RestCatalogClient(access, PATIENCE)).namespaces()).hasSize(250);
  }

  @Test
  void aDeletedTableFileIsRestoredForHistoryAndStillCountsAsDeleted() {
    StorageClient storage = storage(tenant.account(Role.LEARNER).storage());
    Location purged = new Location("warehouse", "t/data/purged.parquet");
    Location writtenAgain = new Location("warehouse", "t/data/again.parquet");
    Location note = new Location("warehouse", "t/note.txt");
    for (Location object : List.of(purged, writtenAgain, note)) {
      storage.write(object, "first");
      storage.delete(object);
    }
    storage.write(writtenAgain, "second");
    assertThat(storage.list(new Location("warehouse", "t/"), 10)).containsExactly(writtenAgain);

    tenant.restoreTableFiles();

    assertThat(storage.list(new Location("warehouse", "t/"), 10))
        .containsExactlyInAnyOrder(purged, writtenAgain);
    assertThat(storage.readText(purged)).isEqualTo("first");
    assertThat(storage.readText(writtenAgain)).isEqualTo("second");
    assertThat(tenant.wasDeleted(purged)).isTrue();
    assertThat(tenant.wasDeleted(writtenAgain)).isFalse();
  }

  @Test
  void aWrongSignatureIsRefused() {
    StorageAccess right = tenant.account(Role.LEARNER).storage();
    StorageClient forged =
        storage(
            new StorageAccess(right.endpoint(), right.region(), true, right.accessKey(), "guess"));
    assertThatThrownBy(() -> forged.readText(new Location("warehouse", "secret.txt")))
        .hasMessageContaining("SignatureDoesNotMatch");
  }

  @Test
  void anUnsignedRequestIsRefused() throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(
                tenant.account(Role.LEARNER).storage().endpoint().resolve("/warehouse/secret.txt"))
            .build();
    assertThat(
            HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.discarding())
                .statusCode())
        .isEqualTo(403);
  }

  @Test
  void aCopyCannotReachIntoAnotherBucket() {
    Account classmate = tenant.account(Role.CLASSMATE);
    try (S3Client s3 = client(classmate.storage())) {
      assertThatThrownBy(
              () ->
                  s3.copyObject(
                      copy ->
                          copy.sourceBucket("warehouse")
                              .sourceKey("secret.txt")
                              .destinationBucket(classmate.bucket())
                              .destinationKey("copy")))
          .hasMessageContaining("Status Code: 403");
      assertThatThrownBy(
              () ->
                  s3.copyObject(
                      copy ->
                          copy.sourceBucket(classmate.bucket())
                              .sourceKey("../learner/secret.txt")
                              .destinationBucket(classmate.bucket())
                              .destinationKey("copy")))
          .hasMessageContaining("Status Code: 400");
      assertThat(s3.listBuckets().buckets())
          .extracting(Bucket::name)
          .containsExactly(classmate.bucket());
    }
  }

  @Test
  void aMultipartUploadArrivesWhole() {
    try (S3Client s3 = client(tenant.account(Role.LEARNER).storage())) {
      String id =
          s3.createMultipartUpload(upload -> upload.bucket("warehouse").key("parts")).uploadId();
      String tag =
          s3.uploadPart(
                  part -> part.bucket("warehouse").key("parts").uploadId(id).partNumber(1),
                  RequestBody.fromString("whole"))
              .eTag();
      s3.completeMultipartUpload(
          upload ->
              upload
                  .bucket("warehouse")
                  .key("parts")
                  .uploadId(id)
                  .multipartUpload(
                      parts ->
                          parts.parts(CompletedPart.builder().partNumber(1).eTag(tag).build())));
      assertThat(s3.getObjectAsBytes(get -> get.bucket("warehouse").key("parts")).asUtf8String())
          .isEqualTo("whole");
    }
  }

  @Test
  void tenantsWithTheSameNamesShareNothingAndHaveAQuota() {
    try (Tenant other =
        environment.tenant(
            Lab.blank(), folder.resolve("second"), new Tenant.Terms(bucket -> false, 100_000))) {
      StorageClient storage = storage(other.account(Role.LEARNER).storage());
      assertThat(storage.list(new Location("warehouse", ""), 10)).isEmpty();
      assertThatThrownBy(
              () -> storage.write(new Location("warehouse", "large"), "x".repeat(200_000)))
          .isInstanceOf(EngineError.class);
      assertThat(other.isOverQuota()).isTrue();
    }
  }

  @Test
  void theCatalogChecksSecretScopeAndWarehouse() {
    CatalogAccess right = tenant.account(Role.LEARNER).catalog();
    assertThat(faultWith(right, "credential", right.properties().get("credential") + "x"))
        .contains(KnownFault.OAUTH_CREDENTIAL);
    assertThat(faultWith(right, "scope", "catalog")).contains(KnownFault.OAUTH_SCOPE);
    assertThat(faultWith(right, "warehouse", "s3://warehouse/"))
        .contains(KnownFault.WAREHOUSE_UNKNOWN);
    assertThat(faultWith(right, "warehouse", tenant.account(Role.CLASSMATE).catalog().name()))
        .contains(KnownFault.NO_PRIVILEGE);
  }

  /**
   * S3Proxy may answer a chunked upload early, and then drops the connection under the next one.
   */
  @Test
  void aSmallUploadIsNotChunked() throws Exception {
    StorageAccess real = tenant.account(Role.LEARNER).storage();
    Path file = Folders.write(folder.resolve("small.csv"), "id\n1\n");
    try (ServerSocket tap = new ServerSocket(0, 1, Wire.LOOPBACK)) {
      BackgroundTask<String> sent =
          new BackgroundTask<>("tap", () -> relayOneRequest(tap, real.endpoint().getPort()))
              .start();
      storage(
              new StorageAccess(
                  URI.create("http://127.0.0.1:" + tap.getLocalPort()),
                  real.region(),
                  true,
                  real.accessKey(),
                  real.secretKey()))
          .upload(file, new Location("warehouse", "small.csv"));

      assertThat(sent.await(PATIENCE).orElseThrow())
          .startsWith("PUT /warehouse/small.csv")
          .endsWith("\r\n\r\nid\n1\n");
    }
    assertThat(storage(real).readText(new Location("warehouse", "small.csv"))).isEqualTo("id\n1\n");
  }

  /** Passes a request on to the real store, and returns it as it was sent. */
  private static String relayOneRequest(ServerSocket tap, int port) throws IOException {
    ByteArrayOutputStream request = new ByteArrayOutputStream();
    try (Socket client = tap.accept();
        Socket store = new Socket(Wire.LOOPBACK, port)) {
      new BackgroundTask<>(
              "answers", () -> store.getInputStream().transferTo(client.getOutputStream()))
          .start();
      client.setSoTimeout(1000);
      for (int next = client.getInputStream().read();
          next >= 0;
          next = client.getInputStream().read()) {
        request.write(next);
        store.getOutputStream().write(next);
      }
    } catch (SocketTimeoutException keptAlive) {
      // The client has sent all, and keeps the connection for its next request.
    }
    return request.toString(UTF_8);
  }

  private static Optional<KnownFault> faultWith(CatalogAccess access, String key, String value) {
    Map<String, String> properties = new HashMap<>(access.properties());
    properties.put(key, value);
    return Assertions.assertThrows(
            EngineError.class,
            () -> new RestCatalogClient(new CatalogAccess(access.name(), properties), PATIENCE))
        .fault();
  }

  private static StorageClient storage(StorageAccess access) {
    return workspace.own(new StorageClient(access, PATIENCE));
  }

  private static S3Client client(StorageAccess access) {
    return S3Client.builder()
        .endpointOverride(access.endpoint())
        .region(Region.of(access.region()))
        .forcePathStyle(true)
        .credentialsProvider(
            () -> AwsBasicCredentials.create(access.accessKey(), access.secretKey()))
        .build();
  }
}
