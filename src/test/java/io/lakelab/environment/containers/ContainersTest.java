package io.lakelab.environment.containers;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.environment.LocalSpark;
import io.lakelab.lab.Lab;
import io.lakelab.outside.Minio;
import io.lakelab.outside.OfficialTrino;
import io.lakelab.process.Workspace;
import io.lakelab.result.Status;
import io.lakelab.testing.Lakelab;
import io.lakelab.testing.Podman;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainersTest {
  @TempDir Path project;

  @Test
  @Tag("slow")
  void bothLabsPassOnContainers() throws Exception {
    try (Workspace workspace = Tools.workspace(project.resolve("logs"))) {
      Podman podman = Podman.in(workspace);
      podman.run(
          "bash",
          Podman.SCRIPTS.resolve("import-images.sh"),
          Minio.programs(workspace),
          OfficialTrino.home(workspace),
          Jdk.find(25, "Trino", workspace).home());
      // Nothing can be downloaded from inside the namespace.
      LocalSpark.jvm(Lab.blank(), workspace);
      Lakelab.in(project).run("--version").exits(0);
      Lakelab lakelab =
          Lakelab.in(project)
              .behind(podman.prefix())
              .with("LAKELAB_MINIO_IMAGE", "localhost/minio:test")
              .with("LAKELAB_TRINO_IMAGE", "localhost/trino:476");

      Lakelab.Outcome outcome = lakelab.run("verify", "--env", "containers").exits(0);

      assertThat(outcome.results().checks())
          .hasSizeGreaterThan(20)
          .allMatch(check -> check.status() == Status.PASSED);
      assertThat(outcome.everything()).doesNotContainPattern("lks[0-9a-f]{32}");
      assertThat(
              lakelab
                  .with("LAKELAB_TRINO_IMAGE", "localhost/nothing:1")
                  .run("verify", "--env", "containers")
                  .exits(3)
                  .output())
          .contains("The image localhost/nothing:1 is not here");
    }
  }

  @Test
  void withoutAnEngineThereIsOneClearMessage() throws Exception {
    Assumptions.assumeFalse(
        Files.exists(Path.of("/var/run/docker.sock")), "This machine has an engine");
    assertThat(
            Lakelab.in(project)
                .with("DOCKER_HOST", "unix://" + project.resolve("none.sock"))
                .run("verify", "--env", "containers")
                .exits(3)
                .output())
        .containsOnlyOnce("No container engine answers")
        .doesNotContain("Exception");
  }
}
