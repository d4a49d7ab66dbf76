package io.lakelab.verify;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lakelab.diagnosis.KnownFault;
import io.lakelab.lab.Lab;
import io.lakelab.process.Workspace;
import io.lakelab.result.Check;
import io.lakelab.result.Owner;
import io.lakelab.result.Results;
import io.lakelab.result.Status;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher, end to end. */
class VerifyTest {
  @TempDir Path project;

  @Test
  void aWrongNumberAndAWrongFixtureShowTheRealDifference() throws Exception {
    Path lab = Folders.copyLab("cars-crud", project);
    Folders.copy(lab, project.resolve("features/other-data"));
    Folders.copy(project.resolve("fixtures/cars-crud"), project.resolve("fixtures/other-data"));
    Folders.edit(lab.resolve("crud.feature"), "130.0 has become 136.5", "130.0 has become 136.6");
    Folders.edit(
        project.resolve("fixtures/other-data/cars.csv"),
        "Chevy S-10;31.0;4;119.0;82.0",
        "Chevy S-10;31.0;4;119.0;83.0");

    Lakelab.Outcome outcome = Lakelab.in(project).run("verify", "--tags", "@core").exits(1);

    assertThat(outcome.output())
        .containsPattern("Chevrolet Chevelle Malibu +expected 136.6, found 136.5")
        .containsPattern("Chevy S-10 +expected 82.0, found 83.0")
        .doesNotContain("WARN");
    assertThat(outcome.file("junit.xml")).contains("failures=\"2\"");
    assertThat(outcome.everything()).doesNotContainPattern("lks[0-9a-f]{32}");
  }

  @Test
  void anIcebergThatCannotReadTrinosFilesFailsAtSparksRead() throws Exception {
    Check check =
        Lakelab.in(project)
            .run("verify", "upload-register", "--tags", "@core", "--iceberg", "1.10.1")
            .exits(1)
            .results()
            .checks()
            .get(0);

    assertThat(check.place()).endsWith("Then Spark sees in \"customers_upload\":");
    assertThat(check.failure().owner()).isEqualTo(Owner.ENVIRONMENT);
    assertThat(check.failure().diagnosis()).isEqualTo(KnownFault.TRINO_FILES_TOO_NEW.diagnosis());
  }

  @Test
  void twoRunsAtOnceKeepApartAndStayOnLoopback() throws Exception {
    // Nothing listens there, so a run fails if any of its processes goes through the proxy.
    Lakelab behindAProxy =
        Lakelab.in(project)
            .with("http_proxy", "http://127.0.0.1:9")
            .with("HTTP_PROXY", "http://127.0.0.1:9");
    try (Lakelab.Running first = Lakelab.in(project).start("verify", "--tags", "@core");
        Lakelab.Running second = behindAProxy.start("verify", "--tags", "@core")) {
      Set<String> sockets = new HashSet<>();
      await()
          .atMost(Duration.ofMinutes(5))
          .pollInterval(Duration.ofMillis(500))
          .until(
              () -> {
                sockets.addAll(socketsOf(first.process()));
                return !first.process().isAlive();
              });

      assertThat(sockets)
          .hasSizeGreaterThan(5)
          .allMatch(
              line ->
                  line.matches(
                      "(\\S+\\s+){4}(\\[::ffff:)?127\\.0\\.0\\.1]?:\\d+\\s+((\\[::ffff:)?127\\.0\\.0\\.1]?:\\d+|\\S+:\\*)\\s.*"));
      assertThat(first.finish().exits(0).output() + second.finish().exits(0).output())
          .contains("reports/verify/index.html", "reports/verify-2/index.html");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  void noChildOutlivesTheKit(String signal) throws Exception {
    try (Lakelab.Running run = Lakelab.in(project).start("verify")) {
      run.awaitOutput("passed");
      List<ProcessHandle> children = run.process().descendants().toList();
      if (signal.equals("KILL")) {
        run.process().destroyForcibly();
      } else {
        run.interrupt();
      }

      assertThat(children).hasSize(2);
      // A child that has ended but that nobody has reaped yet has no command.
      await()
          .atMost(Duration.ofSeconds(20))
          .until(() -> children.stream().allMatch(child -> child.info().command().isEmpty()));
      assertThat(run.finish().out().resolve("index.html")).doesNotExist();
    }
  }

  @Test
  void aScenarioThatHangsOrRestartsSparkHarmsNoOtherAndTheReportKeepsItsOrder() throws Exception {
    String scenario =
        "  Scenario: %s\n    %s\n    When I run \"SELECT %s\" in Spark\n    Then the result is 1\n";
    String sleep = "reflect('java.lang.Thread', 'sleep', %dL)";
    // Spark is stopped in the middle of this one, which thereby loses its view.
    String bystander =
        "When I run \"CREATE TEMP VIEW one AS SELECT 1\" in Spark\n"
            + "When I run \"SELECT %s\" in Spark\n".formatted(sleep.formatted(2500)).repeat(4);
    Path lab =
        Folders.ordersLab(
            project,
            "Feature: Many\n"
                + scenario.formatted("Restarts", "When I restart Spark", "1")
                + scenario.formatted("Hangs", "", sleep.formatted(600_000))
                + scenario.formatted("Stands by", bystander, "* FROM one"));
    Files.writeString(lab.resolve(Lab.FILE), "step-timeout: 8\n", StandardOpenOption.APPEND);

    Results results = Lakelab.in(project).run("verify").exits(1).results();

    assertThat(results.checks()).map(Check::name).containsExactly("Restarts", "Hangs", "Stands by");
    assertThat(results.with(Status.FAILED))
        .singleElement()
        .satisfies(check -> assertThat(check.failure().message()).contains("time limit of 8 s"));
  }

  @Test
  void labsWithTheSameNamesEachHaveTrinoToThemselves() throws Exception {
    Path lab =
        Folders.ordersLab(
            project,
            """
            Feature: Orders
              Scenario: Counting twice
                Given "orders.csv" is in the bucket
                And I ingest "orders.csv" into table "orders"
                Then Trino counts 4 rows in "orders"
                When I run "SELECT reflect('java.lang.Thread', 'sleep', 500L)" in Spark
                Then Trino counts 4 rows in "orders"
            """);
    Folders.copy(lab, project.resolve("features/twin"));
    Folders.copy(project.resolve("fixtures/orders"), project.resolve("fixtures/twin"));

    assertThat(Lakelab.in(project).run("verify").exits(0).output())
        .containsSubsequence("orders\n", "passed", "twin\n", "passed");
  }

  @Test
  void onlyWhatTheScenariosNeedIsStarted() throws Exception {
    Folders.ordersLab(
        project,
        "Feature: Storage\n"
            + "  Scenario: Upload\n"
            + "    Given \"orders.csv\" is in the bucket\n"
            + "    Then I can download \"orders.csv\" from the bucket\n");

    Lakelab.Outcome outcome = Lakelab.in(project).run("verify").exits(0);

    assertThat(outcome.out().resolve("logs").toFile().list()).containsExactly("lakelab.log");
  }

  @Test
  void aMissingJdkIsNamedInOneLine() throws Exception {
    Folders.ordersLab(
        project,
        "Feature: Trino\n"
            + "  Scenario: Ask\n"
            + "    When I run \"SELECT 1\" in Trino\n"
            + "    Then the result is 1\n");

    Assumptions.assumeTrue(
        Runtime.version().feature() != 25, "The JDK that runs this test would serve Trino");

    Lakelab.Outcome outcome =
        Tools.withBarePath(Lakelab.in(project), project)
            .with("LAKELAB_JDKS", "")
            .with("LAKELAB_CACHE", project.resolve("cache").toString())
            .run("verify")
            .exits(3);

    assertThat(outcome.output()).contains("Trino needs JDK 25: install it");
  }

  @Test
  @Tag("slow")
  void aMissingJdkIsInstalled() throws Exception {
    Tools.require("micromamba");
    Folders.ordersLab(
        project,
        "Feature: Trino\n"
            + "  Scenario: Ask\n"
            + "    When I run \"SELECT 1\" in Trino\n"
            + "    Then the result is 1\n");
    Path cache = Lakelab.HOME.resolve("target/empty-cache");
    Workspace.delete(cache);

    assertThat(
            Lakelab.in(project)
                .with("LAKELAB_JDKS", "")
                .with("LAKELAB_CACHE", cache.toString())
                .run("verify")
                .exits(0)
                .output())
        .contains("Installing openjdk=25");
  }

  private static List<String> socketsOf(Process run) throws IOException, InterruptedException {
    String processes =
        Stream.concat(Stream.of(run.toHandle()), run.descendants())
            .map(process -> "pid=" + process.pid() + ",")
            .collect(joining("|"));
    return Tools.run(Tools.require("ss"), "-Htuanp")
        .lines()
        .filter(Pattern.compile(processes).asPredicate())
        .toList();
  }
}
