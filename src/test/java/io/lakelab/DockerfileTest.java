package io.lakelab;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.process.Workspace;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Podman;
import io.lakelab.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DockerfileTest {
  /** The manual's commands that this class runs, on a base image made here and with no network. */
  static final String BUILD = "podman build -t lakelab .";

  static final String GRADE =
      "podman run --rm --security-opt seccomp=unconfined --security-opt unmask=ALL -v"
          + " \"$PWD:/course\" lakelab grade cars-crud submissions.zip";

  @Test
  void theImageGradesInItsSandbox(@TempDir Path course) throws Exception {
    Tools.require("debootstrap");
    try (Workspace workspace = Tools.workspace(course.resolve("logs"))) {
      Podman podman = Podman.in(workspace);
      podman.runOnline("bash", Podman.SCRIPTS.resolve("import-base.sh"));
      podman.runOnline(
          "sh",
          "-c",
          BUILD.replace(
              "-t", "--network host --layers=false --build-arg BASE=localhost/base:test -t"));
      Folders.zip(
          course.resolve("submissions.zip"),
          Map.of(
              "kim.sql",
              Folders.cars("mistakes/update-twice.sql"),
              "lee.py",
              Folders.cars("solutions/reference.py")));
      Files.setPosixFilePermissions(course, PosixFilePermissions.fromString("rwxrwxrwx"));

      assertThat(podman.run("sh", "-c", "cd \"$0\" && " + GRADE, course))
          .contains("75/100     kim", "100/100    lee");
      assertThat(course.resolve("reports/grade/results.json")).content().contains("in a sandbox");
    }
  }
}
