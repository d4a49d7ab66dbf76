package io.lakelab.environment.existing;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.engine.Account;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.engine.Role;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.lab.Lab;
import io.lakelab.process.Workspace;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageClient;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a run leaves in someone's own lakehouse, which here is the embedded one behind a file. */
class CleanupTest {
  private static final Lab LAB = Lab.blank();
  private static final Location WHOLE_BUCKET = new Location(LAB.names().bucket(), "");

  @Test
  void onlyWhatTheRunMadeIsRemovedAlsoAfterAKill(@TempDir Path folder) throws IOException {
    try (Workspace workspace = Tools.workspace(folder.resolve("logs"))) {
      Account account = new EmbeddedEnvironment(workspace).endpoints(LAB).account(Role.LEARNER);
      StorageClient storage =
          workspace.own(new StorageClient(account.storage(), LAB.stepTimeout()));
      RestCatalogClient catalog =
          workspace.own(new RestCatalogClient(account.catalog(), LAB.stepTimeout()));
      catalog.createEmptyTable(
          "default",
          "theirs",
          new Schema(Types.NestedField.optional(1, "id", Types.IntegerType.get())));
      storage.write(WHOLE_BUCKET.resolve("lakelab_0123456789ab/notes.txt"), "theirs");
      Supplier<List<Object>> state =
          () ->
              List.of(
                  catalog.namespaces(),
                  storage.list(WHOLE_BUCKET, 1000).stream()
                      .filter(object -> !object.key().endsWith("/"))
                      .toList());
      List<Object> before = state.get();
      ExistingEnvironment environment =
          new ExistingEnvironment(
              EnvironmentFile.read(environmentFile(folder, account), System::getenv), workspace);

      try (Lake lake = environment.lend(LAB, Set.of(Need.SPARK))) {
        fill(lake);
        assertThat(state.get()).isNotEqualTo(before);
      }
      assertThat(state.get()).isEqualTo(before);

      Lake abandoned = environment.lend(LAB, Set.of(Need.SPARK));
      fill(abandoned);
      assertThat(environment.leftovers())
          .singleElement()
          .satisfies(
              leftover -> {
                assertThat(leftover.mayBeInUse()).isTrue();
                leftover.remove();
              });
      assertThat(state.get()).isEqualTo(before);
      abandoned.close();
    }
  }

  private static void fill(Lake lake) {
    lake.storage().write(lake.folder().resolve("upload.csv"), "1\n");
    lake.ask(Engine.SPARK, "CREATE NAMESPACE ${catalog}.${namespace}");
    lake.ask(Engine.SPARK, "CREATE TABLE ${catalog}.${namespace}.t AS SELECT 1 AS id");
  }

  private static Path environmentFile(Path folder, Account account) throws IOException {
    Map<String, String> catalog = account.catalog().properties();
    return Files.writeString(
        folder.resolve("course.yaml"),
        """
        spark: {mode: local}
        trino: absent
        storage: {endpoint: '%s', bucket: warehouse, access-key: %s, secret-key: %s}
        catalog: {name: demo, warehouse: demo, uri: '%s', credential: '%s', scope: '%s'}
        """
            .formatted(
                account.storage().endpoint(),
                account.storage().accessKey(),
                account.storage().secretKey(),
                catalog.get("uri"),
                catalog.get("credential"),
                catalog.get("scope")));
  }
}
