package io.lakelab;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.process.Workspace;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Each way of installing the kit runs the main job, as an ordinary user, in a path with spaces. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class InstallTest {
  /** The manual's commands that this class runs. */
  static final String CLONE_AND_VERIFY = "mvn verify -Dlakelab.tags=@core";

  static final String ARCHIVE = "mvn package -Parchive";
  static final String UNPACK = "tar -xzf target/lakelab-0.1.0.tar.gz -C ~";
  static final String INSTALL = "mvn install -DskipTests";
  static final String VERIFY = "mvn verify";
  static final String RELEASE = "mvn verify -Prelease-check -Dlakelab.labs=weather";

  private static final String NOBODY = "65534";

  private Path home;
  private Path clone;

  @BeforeAll
  void cloneWithWindowsLineEnds() throws Exception {
    Tools.require("git");
    home = Files.createTempDirectory("a user");
    clone = home.resolve("my clone");
    // The working tree, committed or not, becomes a repository of its own.
    Tools.run(
        "sh",
        "-c",
        """
        set -e
        git init -q "$0/origin"
        git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -T - -cf - | tar -C "$0/origin" -xf -
        git -C "$0/origin" add -A
        git -C "$0/origin" -c user.name=test -c user.email=test@example.org commit -qm test
        git clone -q -c core.autocrlf=true "file://$0/origin" "$1"
        mkdir "$0/.m2"
        [ ! -f "$2/settings.xml" ] || cp "$2/settings.xml" "$0/.m2/"
        cp -al "$2/repository" "$0/.m2/" 2>/dev/null || cp -a "$2/repository" "$0/.m2/"
        rm -rf "$0/.m2/repository/io/lakelab" "$0/.m2/repository/.locks"
        find "$0/.m2" -type f ! -name '*.jar' ! -name '*.pom' ! -name '*.sha1' ! -name 'maven-metadata*' ! -name settings.xml -delete
        """,
        home,
        clone,
        Path.of(System.getProperty("user.home"), ".m2"));
    if (Tools.isRoot()) {
      // The jars are links to this user's own, which must keep their owner.
      Tools.run(
          "find", home, "(", "-type", "d", "-o", "-links", "1", ")", "-exec", "chown", NOBODY, "{}",
          "+");
    }
  }

  @AfterAll
  void removeTheUser() throws IOException {
    if (home != null) {
      Tools.awaitArchives();
      Workspace.delete(home);
    }
  }

  @Test
  void fromAClone() throws Exception {
    assertThat(clone.resolve("features/cars-crud/crud.feature")).content().contains("\r\n");
    assertThat(asUser(clone, CLONE_AND_VERIFY))
        .contains(
            "Passed: bike-share, cars-crud, upload-register",
            "Report: " + clone.resolve("reports/verify/index.html"));
    assertThat(asUser(clone, "./lakelab verify cars-crud --tags @core"))
        .contains("Passed: cars-crud");
  }

  @Test
  @Tag("slow")
  void fromTheArchiveAndThenOffline() throws Exception {
    asUser(clone, ARCHIVE + " && " + UNPACK);
    Path elsewhere = home.resolve("my course");
    String verify = "~/lakelab-0.1.0/bin/lakelab verify --tags @core";
    asUser(home, "mkdir -p 'my course'");

    assertThat(asUser(elsewhere, verify))
        .contains("Passed: bike-share, cars-crud, upload-register");
    Tools.requireThat(Tools.isRoot(), "A network namespace needs root");
    assertThat(
            Tools.run(
                command(
                    elsewhere,
                    verify,
                    "unshare",
                    "--net",
                    "sh",
                    "-c",
                    "ip link set lo up && exec \"$@\"",
                    "sh")))
        .contains("Passed: bike-share, cars-crud, upload-register");
  }

  @Test
  @Tag("slow")
  void asAMavenDependency() throws Exception {
    asUser(clone, INSTALL);
    assertThat(asUser(clone.resolve("examples/table-maintenance"), VERIFY))
        .contains("Passed: course-rules, table-maintenance", "PlainLakeTest");
  }

  @Test
  @Tag("slow")
  void theSandboxedJobsAndTheReleaseProfileWorkForThatUserToo() throws Exception {
    Tools.require("bwrap");
    asUser(clone, "./lakelab init weather");
    try {
      assertThat(asUser(clone, "./lakelab grade weather fixtures/weather/mistakes"))
          .contains("6 of 6 students have a grade");
      assertThat(asUser(clone, RELEASE)).contains("Passed: weather");
    } finally {
      asUser(clone, "rm -r features/weather");
    }
  }

  @CanIgnoreReturnValue
  private String asUser(Path folder, String line) throws Exception {
    return Tools.run(command(folder, line));
  }

  private ProcessBuilder command(Path folder, String line, String... prefix) {
    Stream<String> user =
        Tools.isRoot()
            ? Stream.of("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups")
            : Stream.empty();
    ProcessBuilder command =
        new ProcessBuilder(
                Streams.concat(Stream.of(prefix), user, Stream.of("sh", "-c", line)).toList())
            .directory(folder.toFile());
    command
        .environment()
        .keySet()
        .removeIf(
            name -> name.matches("LAKELAB_CACHE|XDG_.*|MAVEN_(CMD_LINE_ARGS|PROJECTBASEDIR)"));
    command
        .environment()
        .putAll(Map.of("HOME", home.toString(), "JAVA_TOOL_OPTIONS", "-Duser.home='" + home + "'"));
    return command;
  }
}
