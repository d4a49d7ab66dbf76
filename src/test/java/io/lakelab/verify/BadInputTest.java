package io.lakelab.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFile;
import io.lakelab.report.ReportFolder;
import io.lakelab.scenario.FeatureReader;
import io.lakelab.scenario.Scenario;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Mistakes in a lab are named, with their place, before any engine starts. */
class BadInputTest {
  private static final String GOOD =
      "Feature: Orders\n  Scenario: Count\n    Then table \"orders\" has 3 rows\n";

  @TempDir Path project;

  static Stream<Arguments> steps() {
    return Stream.of(
        arguments(
            "Then table \"orders\" has 3 rosw", "The nearest is: table {table} has {long} row(s)"),
        arguments("Then table \u201corders\u201d has 3 rows", "curly quotes"),
        arguments("Thn table \"orders\" has 3 rows", "The nearest is \"Then\""),
        arguments("Given \"order.csv\" is in the bucket", "The nearest is \"orders.csv\""),
        arguments(
            "Given \"../../features/orders/lab.yaml\" is in the bucket", "There is no fixture"),
        arguments("Then the result is:", "needs a table below it"),
        arguments("When I run in Spark:", "needs a block of text"),
        arguments("Then table \"shop.sales.orders\" has 3 rows", "no short table name"),
        arguments(
            "When I run \"DROP TABLE shop.${namespace}.orders\" in Spark",
            "Write ${catalog} instead"),
        arguments(
            "When I run \"DROP TABLE `mine`.${namespace}.orders\" in Spark",
            "Write ${alias} instead"),
        arguments(
            "When I run \"DROP TABLE ${catalog}.sales.orders\" in Spark",
            "Write ${catalog}.${namespace} instead"),
        arguments("When I run \"DROP TABLE sales.orders\" in Spark", "Write ${namespace} instead"),
        arguments("When I run \"DELETE FROM prod.finance.ledger\" in Trino", "spells a real name"),
        arguments(
            "When I run \"SELECT * FROM csv.`s3a://shop-lake/orders.csv`\" in Spark",
            "Write ${prefix}"),
        arguments(
            "When I run \"SHOW TABLES IN ${catalog}.${namespce}\" in Spark",
            "The nearest is \"${namespace}\""));
  }

  @ParameterizedTest
  @MethodSource("steps")
  void aBadStep(String step, String message) throws IOException {
    assertThat(refusal(Folders.ordersLab(project, GOOD + "    " + step + "\n")))
        .contains("orders.feature:4", message);
  }

  static Stream<Arguments> features() {
    return Stream.of(
        arguments("", "orders.feature:1  The file holds no feature"),
        arguments(
            "Feature: Orders\n  Scenario: Idle\n    Given I create the namespace\n",
            "orders.feature:2  The scenario checks nothing"),
        arguments(
            GOOD.replace("    Then", "    then table \"orders\" has 9 rows\n    Then"),
            "is read as prose and would not run"),
        arguments(
            GOOD.replace("Scenario:", "Scenario Outline:") + "    Examples:\n      | a |\n",
            "no rows of examples"),
        arguments(
            GOOD
                + "  @rubric\n  Scenario: Mend\n    When I delete from \"orders\" where \"true\"\n",
            "A rubric only looks"));
  }

  @ParameterizedTest
  @MethodSource("features")
  void aFeatureThatWouldNotCheckWhatItSays(String feature, String message) throws IOException {
    assertThat(refusal(Folders.ordersLab(project, feature))).contains(message);
  }

  static Stream<Arguments> settings() {
    return Stream.of(
        arguments(
            "fixturs: {}", "lab.yaml:5  Unknown key \"fixturs\". The nearest is \"fixtures\""),
        arguments("fixtures:\n  order.csv: a.csv", "lab.yaml:6  There is no fixture \"order.csv\""),
        arguments("fixtures:\n  orders.csv: ../a.csv", "must be a key inside the bucket"),
        arguments("catalog: again", "lab.yaml:5  The key \"catalog\" is given twice"),
        arguments(
            "versions:\n  iceberg: 1.10",
            "lab.yaml:6  versions.iceberg must be a full Iceberg version, such as 1.11.0, not"
                + " \"1.10\""),
        arguments("versions:\n\tspark: 3.5.4", "lab.yaml:6  This is not valid YAML"));
  }

  @ParameterizedTest
  @MethodSource("settings")
  void aBadLabFile(String lines, String message) throws IOException {
    Path lab = Folders.ordersLab(project, GOOD);
    Files.writeString(lab.resolve(Lab.FILE), lines, StandardOpenOption.APPEND);
    assertThat(refusal(lab)).contains(message);
  }

  @Test
  void anUnknownLabOrTag() {
    assertThat(Lakelab.here(project, "verify", "cars-curd").exits(2).output())
        .contains("The nearest is \"cars-crud\"");
    assertThat(Lakelab.here(project, "verify", "--tags", "core").exits(2).output())
        .contains("The nearest is \"@core\"");
  }

  @Test
  void marksAndWindowsLineEndsChangeNothing() throws IOException {
    Path lab = Folders.ordersLab(project, "\uFEFF" + GOOD.replace("\n", "\r\n"));
    Files.writeString(
        lab.resolve(Lab.FILE),
        "\uFEFF" + Files.readString(lab.resolve(Lab.FILE)).replace("\n", "\r\n"));
    assertThat(FeatureReader.read(LabFile.read(lab)))
        .extracting(Scenario::name)
        .containsExactly("Count");
  }

  private String refusal(Path lab) throws IOException {
    Path out = project.resolve("out");
    try (ReportFolder earlier = ReportFolder.claimOrNext(out)) {
      earlier.write("index.html", "an earlier pass");
    }
    String output = Lakelab.here(out, "verify", lab.toString()).exits(2).output();
    assertThat(out.resolve("index.html")).doesNotExist();
    assertThat(out.resolve("logs/spark.log")).doesNotExist();
    return output;
  }
}
