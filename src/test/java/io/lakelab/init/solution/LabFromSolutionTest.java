package io.lakelab.init.solution;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One small lab is made once, and graded in several ways. */
class LabFromSolutionTest {
  private static final Path SOURCES = Lakelab.HOME.resolve("src/test/resources/solution");
  @TempDir static Path made;
  private static String remarks;
  @TempDir Path project;

  @BeforeAll
  static void makeTheLab() throws Exception {
    Folders.write(made.resolve("orders.csv"), orders(60));
    remarks =
        Lakelab.in(made)
            .run(
                "init",
                "shop",
                "--solution",
                SOURCES.resolve("shop.py").toString(),
                "--data",
                "orders.csv")
            .exits(0)
            .output();
  }

  @Test
  void whatDiffersFromRunToRunIsNamedAndLeftOut() {
    assertThat(remarks)
        .contains(
            "from run to run: loaded_at in shop.orders.", "from run to run: the answer to Q3.");
    assertThat(made.resolve("features/shop/rubric.feature"))
        .content()
        .doesNotContain("Q3")
        .contains(
            "temp view \"dear\" is the solution's",
            "the answer to \"3. Tax\" is the solution's",
            "the tag \"loaded\" of table \"shop.orders\"");
  }

  @Test
  void studentsGetTheProseAndTheGivenCodeAlone() {
    for (String file : List.of("fixtures/shop/starter/shop.py", "features/shop/handout.md")) {
      assertThat(made.resolve(file))
          .content()
          .contains("Keep the paid orders", "spark.read.csv", "Q2. What is the mean price?")
          .doesNotContain("status = 'paid'", "with_tax", "sum(price)", "lakelab: given");
    }
  }

  @Test
  void eachStepAgainstASolutionCanFail() throws Exception {
    Folders.copy(made, project);
    String rubric = Files.readString(SOURCES.resolve("failing.feature"));
    Folders.write(project.resolve("features/shop/rubric.feature"), rubric);

    Lakelab.Outcome outcome =
        Lakelab.in(project).run("grade", "shop", SOURCES.resolve("wrong.py").toString()).exits(0);

    assertThat(outcome.grades()).containsExactly(Map.entry("wrong", "0 graded"));
    assertThat(Jsoup.parse(outcome.file("feedback/wrong.html")).text())
        .containsSubsequence(
            rubric
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith("# "))
                .map(line -> line.substring(2))
                .toList());
  }

  @Test
  @Tag("slow")
  void marksFollowAnEditToTheSolution() throws Exception {
    Folders.copy(made, project);
    Lakelab lakelab = Lakelab.in(project);
    Files.copy(SOURCES.resolve("shop.py"), project.resolve("shop.py"));
    Folders.edit(project.resolve("shop.py"), "round(mean, 2)", "print('The mean is %.2f' % mean)");
    String[] grade = {"grade", "shop", "shop.py"};
    assertThat(lakelab.run(grade).exits(0).grades()).containsEntry("shop", "100 graded");

    Folders.edit(project.resolve("fixtures/shop/solutions/shop.py"), "F.avg", "F.sum");
    assertThat(lakelab.run(grade).exits(0).grades()).containsEntry("shop", "80 graded");
  }

  @Test
  @Tag("slow")
  void functionsVariablesAndBranchesAreMarkedFairly() throws Exception {
    Folders.write(project.resolve("orders.csv"), orders(60));
    String right = Files.readString(SOURCES.resolve("staging.py"));
    Map<String, String> students =
        Map.of(
            "in-functions", Files.readString(SOURCES.resolve("in-functions.py")),
            "wrong-function", right.replace("upper()", "title()"),
            "wrong-filter", right.replace("status = 'paid'", "id > 9"),
            "other-branch", right.replace("audit", "staging"),
            "straight-to-main", right.replace(".branch_audit", "").replaceAll(".*audit.*", ""),
            "branch-afterwards",
                right.replaceFirst("(.*CREATE BRANCH.*\n)(.*)\\.branch_audit(.*\n)", "$2$3$1"));
    for (Map.Entry<String, String> student : students.entrySet()) {
      Folders.write(project.resolve("class/" + student.getKey() + ".py"), student.getValue());
    }
    Lakelab lakelab = Lakelab.in(project);

    assertThat(
            lakelab
                .run(
                    "init",
                    "staging",
                    "--solution",
                    SOURCES.resolve("staging.py").toString(),
                    "--data",
                    "orders.csv")
                .exits(0)
                .output())
        .doesNotContain("hidden data");
    assertThat(project.resolve("features/staging/lab.yaml"))
        .content()
        .startsWith("title: Staging orders\n");
    Lakelab.Outcome outcome = lakelab.run("grade", "staging", "class");
    assertThat(outcome.grades())
        .as(outcome.output())
        .isEqualTo(
            Map.of(
                "in-functions",
                "100 graded",
                "wrong-function",
                "90 graded",
                "wrong-filter",
                "85 graded",
                "other-branch",
                "review",
                "straight-to-main",
                "70 graded",
                "branch-afterwards",
                "80 graded"));
  }

  @Test
  @Tag("slow")
  void parquetGetsHiddenDataToo() throws Exception {
    Files.copy(
        Lakelab.HOME.resolve("fixtures/upload-register/customers.parquet"),
        project.resolve("customers.parquet"));
    Folders.write(
        project.resolve("lab.sql"),
        "-- %% Q1\nSELECT * FROM parquet.`s3a://course/customers.parquet`;");
    Lakelab lakelab = Lakelab.in(project);

    assertThat(
            lakelab
                .run("init", "people", "--solution", "lab.sql", "--data", "customers.parquet")
                .exits(0)
                .output())
        .doesNotContainIgnoringCase("hidden data does not")
        .doesNotContain("no hidden data");
    lakelab.run("release", "people").exits(0);
  }

  @Test
  @Tag("slow")
  void aMillionRowsFitInTheSandbox() throws Exception {
    Folders.write(project.resolve("orders.csv"), orders(1_000_000));
    String load =
        "raw = spark.read.csv('orders.csv', header=True, inferSchema=True)\n"
            + "spark.sql('CREATE NAMESPACE lake.shop')\n"
            + "raw.where(\"status = 'paid'\").writeTo('lake.shop.orders').create()\n";
    String total =
        "spark.sql('SELECT item, sum(price) FROM lake.shop.orders GROUP BY item').show()\n";
    Folders.write(
        project.resolve("lab.py"),
        "# %% Load (60 points)\n" + load + "# %% Q1 (40 points)\n" + total);
    Folders.write(project.resolve("class/right.py"), load + "# Q1\n" + total);
    Folders.write(
        project.resolve("class/unfiltered.py"),
        load.replace("status = 'paid'", "true") + "# Q1\n" + total);
    Lakelab lakelab = Lakelab.in(project);

    lakelab.run("init", "large", "--solution", "lab.py", "--data", "orders.csv").exits(0);
    assertThat(lakelab.run("grade", "large", "class").exits(0).grades())
        .isEqualTo(Map.of("right", "100 graded", "unfiltered", "55 graded"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT 1                                      | orders.csv | lab.sql has no task
          -- %% Q1¶SELECT 1;¶-- %% Question 1¶SELECT 2  | orders.csv | This task is Q1, and so is the one at lab.sql
          -- %% Q1¶SELECT 1                             | gone.csv   | gone.csv does not exist
          """)
  void badInputIsRefusedBeforeAnythingRuns(String solution, String data, String message)
      throws Exception {
    assertRefused(solution, data, message);
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -- %% Q1¶SELECT 1;¶-- %% Q2¶SELECT * FROM nowhere | orders.csv | lab.sql, line 4  The solution fails here
          -- %% Q1¶SELECT 1                                 | orders.csv | No cell of lab.sql reads orders.csv
          """)
  void aSolutionThatFailsOrLeavesDataUnreadIsRefused(String solution, String data, String message)
      throws Exception {
    assertRefused(solution, data, message);
  }

  private void assertRefused(String solution, String data, String message) throws Exception {
    Folders.write(project.resolve("orders.csv"), orders(3));
    Folders.write(project.resolve("lab.sql"), solution.replace('¶', '\n'));
    assertThat(
            Lakelab.in(project)
                .run("init", "bad", "--solution", "lab.sql", "--data", data)
                .exits(2)
                .output())
        .contains(message);
    assertThat(project.resolve("features")).doesNotExist();
    assertThat(project.resolve("fixtures")).doesNotExist();
  }

  private static String orders(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(
            i ->
                "%d,item%d,%d,%s\n"
                    .formatted(i, i % 5, 1 + i * i % 53, i % 4 == 0 ? "open" : "paid"))
        .collect(joining("", "id,item,price,status\n", ""));
  }
}
