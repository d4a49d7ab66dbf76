package io.lakelab.outside;

import com.google.common.collect.ObjectArrays;
import io.lakelab.process.Workspace;
import io.lakelab.storage.StorageAccess;
import io.lakelab.testing.Lakelab;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.Jvm;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** For tests on MinIO and Iceberg's REST fixture, which start once for each class. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class OutsideTest {
  protected static final String BUCKET = "demouser-lake";
  protected static final String CATALOG = "demouser_lake";

  protected Workspace workspace;
  protected Minio minio;
  protected URI rest;
  @TempDir protected Path project;

  @BeforeAll
  final void startStorageAndCatalog() throws Exception {
    Path logs = Path.of("target/test-logs", getClass().getSimpleName());
    Workspace.delete(logs);
    workspace = Tools.workspace(logs);
    minio = Minio.start(workspace, null, BUCKET, "demo-bucket");
    rest = restFixture(minio.root());
  }

  @AfterAll
  final void stopAll() {
    workspace.close();
  }

  protected final URI restFixture(StorageAccess storage) {
    return RestFixture.start(workspace, storage, "s3://" + BUCKET + "/warehouse", Jvm.QUICK_START);
  }

  protected final Settings settings() {
    return Settings.of(minio.root(), BUCKET, CATALOG, rest);
  }

  protected final Lakelab.Outcome run(Settings settings, String... command) throws Exception {
    return Lakelab.in(project)
        .run(
            ObjectArrays.concat(
                command, new String[] {"--env", settings.in(project)}, String.class));
  }

  /** Every object and every namespace. */
  protected final List<Object> state() throws Exception {
    return List.of(
        minio.contents(BUCKET, "demo-bucket"),
        HttpClient.newHttpClient()
            .send(
                HttpRequest.newBuilder(rest.resolve("/v1/namespaces")).build(),
                HttpResponse.BodyHandlers.ofString())
            .body());
  }
}
