package io.lakelab.steps;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.lakelab.environment.Environment;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFile;
import io.lakelab.process.Workspace;
import io.lakelab.report.TerminalSummary;
import io.lakelab.result.Check;
import io.lakelab.result.Status;
import io.lakelab.scenario.Vocabulary;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import io.lakelab.verify.Selection;
import io.lakelab.verify.VerifyJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the vocabulary on the embedded lakehouse. */
class StepsTest {
  @TempDir static Path project;
  private static Workspace workspace;
  private static Environment environment;

  @BeforeAll
  static void start() {
    workspace = Tools.workspace(project.resolve("logs"));
    environment = new EmbeddedEnvironment(workspace);
  }

  @AfterAll
  static void stop() {
    workspace.close();
  }

  @TestFactory
  Stream<DynamicTest> eachCheckCanFail() throws IOException {
    Iterator<String> messages =
        feature("failing")
            .lines()
            .map(String::strip)
            .filter(line -> line.startsWith("# "))
            .map(line -> line.substring(2))
            .iterator();
    return run("failing", feature("failing"), "").stream()
        .map(
            check -> {
              String message = messages.next();
              return DynamicTest.dynamicTest(
                  check.name(),
                  () -> {
                    assertThat(check.status()).isEqualTo(Status.FAILED);
                    assertThat(TerminalSummary.describe(check)).contains(message);
                    assertThat(Iterables.getLast(check.steps()).status()).isEqualTo(Status.FAILED);
                  });
            });
  }

  @Test
  void everyThenStepHasAScenarioInWhichItFails() throws IOException {
    List<String> lastSteps =
        Pattern.compile("(?m)^ *Then (.*)\n( {6}.*\n)* *# ")
            .matcher(
                feature("failing")
                    + Files.readString(Path.of("src/test/resources/solution/failing.feature")))
            .results()
            .map(match -> match.group(1))
            .toList();
    assertThat(
            Vocabulary.of(Lab.blank()).definitions().stream()
                .filter(definition -> definition.keyword().equals("Then"))
                .filter(
                    definition ->
                        lastSteps.stream()
                            .noneMatch(step -> definition.expression().match(step).isPresent()))
                .map(Vocabulary.Definition::pattern))
        .isEmpty();
  }

  @Test
  void theRestOfTheVocabularyWorks() throws IOException {
    assertThat(run("passing", feature("passing"), ""))
        .isNotEmpty()
        .allSatisfy(StepsTest::assertPassed);
  }

  @Test
  void aStepThatHangsEndsAndTheNextScenarioRuns() throws IOException {
    List<Check> checks =
        run(
            "hanging",
            """
            Feature: Hanging
              Scenario: Spark hangs
                When I run "SELECT reflect('java.lang.Thread', 'sleep', 600000L)" in Spark
                Then the result has 1 row
              Scenario: Trino hangs
                When I run "SELECT max(a * b + c) FROM UNNEST(sequence(1, 9999)) x(a), UNNEST(sequence(1, 9999)) y(b), UNNEST(sequence(1, 9999)) z(c)" in Trino
                Then the result has 1 row
              Scenario: Both answer again
                When I run "SELECT 1" in Spark
                And I run "SELECT 2" in Trino
                Then the result is 2
            """,
            "step-timeout: 8\n");
    assertThat(TerminalSummary.describe(checks.get(0)))
        .contains("Spark did not finish within the time limit of 8 s");
    assertThat(TerminalSummary.describe(checks.get(1)))
        .contains("Trino did not finish within the time limit of 8 s");
    assertPassed(checks.get(2));
  }

  private static void assertPassed(Check check) {
    assertThat(check.status())
        .as(() -> check.failure() == null ? check.reason() : TerminalSummary.describe(check))
        .isEqualTo(Status.PASSED);
  }

  private static String feature(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources/steps", name + ".feature"));
  }

  private static List<Check> run(String name, String feature, String settings) throws IOException {
    Path folder = Folders.ordersLab(project.resolve(name), feature);
    Folders.edit(folder.resolve(Lab.FILE), "sales", "[sales, gold]");
    Files.writeString(folder.resolve(Lab.FILE), settings, StandardOpenOption.APPEND);
    Folders.write(
        folder.resolve("../../fixtures/orders/other.csv"),
        "id;item;price\n1;tea;2.5\n2;jam;4\n3;milk;3\n");
    Folders.write(
        folder.resolve("../../fixtures/orders/orders.json"),
        "{\"id\": 1, \"item\": \"tea\"}\n{\"id\": 2}\n");
    return new VerifyJob(environment, workspace)
        .checks(Selection.of(List.of(LabFile.read(folder)), ""));
  }
}
