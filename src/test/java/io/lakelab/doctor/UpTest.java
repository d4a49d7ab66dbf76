package io.lakelab.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.result.Check;
import io.lakelab.result.Results;
import io.lakelab.result.Status;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpTest {
  @TempDir Path project;

  @Test
  void theWrittenFileLeadsToALakehouseThatIsReadyForTheLab() throws Exception {
    try (Lakelab.Running up =
        Lakelab.in(project).start("up", "cars-crud", "--write-env", "local.yaml")) {
      up.awaitOutput("The lakehouse is up");

      assertThat(up.output())
          .contains(
              "trino --server http://127.0.0.1:", ".config(\"spark.sql.catalog.spark_lab_26.uri\"");
      assertThat(
              PosixFilePermissions.toString(
                  Files.getPosixFilePermissions(project.resolve("local.yaml"))))
          .isEqualTo("rw-------");
      Results results =
          Lakelab.in(project)
              .run("doctor", "--env", "local.yaml", "--lab", "cars-crud")
              .exits(0)
              .results();
      assertThat(results.checks())
          .allMatch(check -> check.status() == Status.PASSED)
          .extracting(Check::name)
          .contains("s3a://cars-lab-bucket/cars.csv is uploaded", "The classmate is signed in");
      up.interrupt();
      up.finish();
    }
  }

  @Test
  void aFileOfTheUsersIsNotOverwritten() throws IOException {
    Path theirs = Folders.write(project.resolve("course.yaml"), "name: theirs\n");
    assertThat(
            Lakelab.here(project.resolve("out"), "up", "--write-env", theirs.toString())
                .exits(2)
                .output())
        .contains("lakelab up did not write it");
    assertThat(theirs).hasContent("name: theirs");
  }
}
