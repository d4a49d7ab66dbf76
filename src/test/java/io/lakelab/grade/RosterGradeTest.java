package io.lakelab.grade;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Need;
import io.lakelab.engine.Role;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import io.lakelab.outside.Settings;
import io.lakelab.process.Workspace;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageAccess;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables that students left in lakes of their own, graded from outside. */
class RosterGradeTest {
  private static final Lab LAB = LabFolders.find("upload-register");
  private static final String TABLE = "demouser_lake.bronze.customers_upload";

  @TempDir Path project;
  private EmbeddedEnvironment environment;
  private final StringBuilder roster =
      new StringBuilder("Class of spring\n\nusername;KEY;SECRET\n");

  @Test
  void eachTableIsComparedWithItsOwnUploadAsOfTheDeadline() throws Exception {
    try (Workspace workspace = Tools.workspace(project.resolve("logs"))) {
      environment = new EmbeddedEnvironment(workspace);
      environment.prepare(Map.of(LAB, Set.of(Need.SPARK, Need.TRINO)));
      update(student("kim", "id;city;since\n1;Oslo;2020-01-31\n2;Lima;2021-02-28\n", ";"));
      Lake expired = student("sam", "id,city\n1,Oslo\n2,Lima\n", ",");
      update(expired);
      expired.spark().run("REFRESH TABLE " + TABLE);
      expired
          .spark()
          .run(
              "CALL demouser_lake.system.expire_snapshots('bronze.customers_upload', TIMESTAMP"
                  + " '2100-01-01 00:00:00')");
      Lake late = student("lee", "id,city\n1,Oslo\n2,Lima\n", ",");
      Instant deadline = Instant.now();
      update(late);
      roster.append("locked-out;no-such-key;no-such-secret\n");
      Folders.write(project.resolve("class.csv"), roster.toString());
      String file = Settings.ofRoster(late.endpoints().account(Role.LEARNER)).in(project);
      List<String> before = files();

      Lakelab.Outcome now =
          Lakelab.in(project)
              .run("grade", LAB.name(), "--roster", "class.csv", "--env", file)
              .exits(1);
      assertThat(now.grades())
          .isEqualTo(
              Map.of(
                  "kim",
                  "100 graded",
                  "lee",
                  "100 graded",
                  "sam",
                  "review",
                  "locked-out",
                  "not graded"));
      Lakelab.Outcome then =
          Lakelab.in(project)
              .run(
                  "grade",
                  LAB.name(),
                  "--roster",
                  "class.csv",
                  "--env",
                  file,
                  "--as-of",
                  deadline.toString())
              .exits(1);

      assertThat(then.grades())
          .containsEntry("kim", "100 graded")
          .containsEntry("lee", "65 graded");
      assertThat(then.file("grades.csv"))
          .contains("lee,65,100,graded,late", "kim,100,100,graded,,", "snapshots have expired");
      assertThat(files()).isEqualTo(before);
    }
  }

  @Test
  @Tag("slow")
  void workThatCannotBeDatedOrCannotBeToldApartGoesToReview() throws Exception {
    try (Workspace workspace = Tools.workspace(project.resolve("logs"))) {
      environment = new EmbeddedEnvironment(workspace);
      environment.prepare(Map.of(LAB, Set.of(Need.SPARK, Need.TRINO)));
      String upload = "id,city\n1,Oslo\n2,Lima\n";
      Lake remade = student("remade", upload, ",");
      Lake shared = student("busy", upload, ",");
      shared.spark().run("CREATE NAMESPACE demouser_lake.busy");
      shared.spark().run("ALTER TABLE %s RENAME TO busy.customers_upload".formatted(TABLE));
      Lake named = student("named", upload, ",");
      update(named);
      student("backdated", upload, ",");
      Instant deadline = Instant.now();
      try (Stream<Path> files = Files.walk(project.resolve("lakes/backdated"))) {
        files.forEach(
            file -> file.toFile().setLastModified(deadline.plusSeconds(60).toEpochMilli()));
      }
      remade.spark().run("DROP TABLE " + TABLE);
      remade.spark().createOrReplace(TABLE, Map.of());
      StorageAccess keys = shared.endpoints().account(Role.LEARNER).storage();
      String key = named.endpoints().account(Role.LEARNER).storage().accessKey();
      Folders.write(
          project.resolve("class.csv"),
          (roster + String.join(";", "idle", keys.accessKey(), keys.secretKey()))
              .replace("named;", key + ";")
              .replaceAll("(?m)^(\\w+)(;.*)", "$1$2;$1")
              .replace("SECRET;username", "SECRET;USER"));
      String file =
          Settings.ofRoster(named.endpoints().account(Role.LEARNER))
              .set("name", "${USER}")
              .in(project);

      Lakelab.Outcome outcome =
          Lakelab.in(project)
              .run(
                  "grade",
                  LAB.name(),
                  "--roster",
                  "class.csv",
                  "--env",
                  file,
                  "--as-of",
                  deadline.toString())
              .exits(1);

      assertThat(outcome.grades())
          .isEqualTo(
              Map.of(
                  "backdated",
                  "review",
                  "remade",
                  "review",
                  "busy",
                  "review",
                  "idle",
                  "review",
                  key,
                  "100 graded"));
      assertThat(outcome.output())
          .contains(
              "reached storage after it",
              "was made after the deadline",
              "busy.customers_upload is in busy's catalog too");
      assertThat(outcome.out().resolve("feedback/" + key + ".html")).exists();
      assertThat(outcome.file("feedback/idle.html")).doesNotContain("busy", "Oslo");
    }
  }

  private Lake student(String name, String upload, String separator) {
    Tenant tenant =
        environment.tenant(LAB, project.resolve("lakes").resolve(name), Tenant.Terms.PLAIN);
    tenant.leaseTrino().close();
    Lake lake = new Lake(tenant, LakeNames.literal(LAB), LAB, Set.of(), Lake.Keeper.NONE);
    Location object = lake.folder().resolve("files/source/uploads/" + name + ".csv");
    lake.storage().write(object, upload);
    lake.spark().run("CREATE NAMESPACE demouser_lake.bronze");
    lake.spark()
        .read(
            "csv",
            object.toString(),
            Map.of("header", "true", "inferSchema", "true", "sep", separator));
    lake.spark().createOrReplace(TABLE, Map.of());
    StorageAccess keys = tenant.account(Role.LEARNER).storage();
    roster.append(String.join(";", name, keys.accessKey(), keys.secretKey())).append('\n');
    return lake;
  }

  private static void update(Lake lake) {
    lake.session(Engine.TRINO).run("UPDATE " + TABLE + " SET city = 'Pune' WHERE id = 2");
  }

  private List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(project.resolve("lakes"))) {
      return all.map(file -> file + " " + file.toFile().lastModified()).sorted().toList();
    }
  }
}
