package io.lakelab.grade;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.lakelab.process.Workspace;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A grading folder through the weeks after the deadline. */
@Tag("slow")
class RegradeTest {
  @TempDir Path project;
  private Lakelab lakelab;
  private Path rubric;

  @BeforeEach
  void start() throws IOException {
    Tools.require("bwrap");
    lakelab = Lakelab.in(project);
    rubric = Folders.copyLab("cars-crud", project).resolve("rubric.feature");
  }

  @Test
  void aFolderOfTheFirstReleaseOpensAndThenTakesLateWorkAndAnotherLab() throws Exception {
    Path out = Folders.releasedGrading(project);
    Files.copy(
        out.resolve("gradebook.csv"),
        project.resolve("canvas.csv"),
        StandardCopyOption.REPLACE_EXISTING);
    Map<String, String> grades =
        Map.of("kim", "100 graded", "lee", "75 graded", "sam", "40 graded", "D, Ada", "missing");
    assertThat(
            lakelab
                .run("grade", "cars-crud", "class", "--gradebook", "canvas.csv")
                .exits(1)
                .grades())
        .isEqualTo(grades);

    Files.move(out.resolve("overrides-cars-crud.yaml"), project.resolve("appeals.yaml"));
    lakelab.run("grade", "cars-crud", "class", "--overrides", "appeals.yaml").exits(1);
    Workspace.delete(project.resolve("class"));
    Folders.write(out.resolve("state/cars-crud/published.json"), "");
    Folders.write(project.resolve("ada_LATE_4_14_App.py"), Folders.cars("solutions/reference.py"));
    Folders.edit(rubric, "@points:25", "@points:125");
    Lakelab.Outcome late = lakelab.run("grade", "cars-crud", "ada_LATE_4_14_App.py").exits(0);

    Map<String, String> all =
        Map.of("kim", "200 graded", "lee", "75 graded", "sam", "40 graded", "ada", "200 graded");
    assertThat(late.grades()).isEqualTo(all);
    assertThat(late.file("gradebook.csv"))
        .contains(",1,A,10\r\n", ",2,A,3.75\r\n", ",3,A,2\r\n", ",4,A,10\r\n");
    assertThat(out.resolve("feedback").toFile().list())
        .containsExactlyInAnyOrder("kim.html", "lee.html", "sam.html", "ada.html");

    Folders.write(project.resolve("zoe.sql"), "");
    assertThat(lakelab.run("grade", "upload-register", "zoe.sql").exits(0).grades()).isEqualTo(all);
    assertThat(out.resolve("labs/upload-register/grades.csv"))
        .content()
        .contains("zoe,0,100,empty");
    assertThat(out.resolve("kept")).doesNotExist();
  }

  @Test
  void aDamagedLakeOrAnotherSandboxMeansThatTheCodeRunsAgain() throws Exception {
    Map<String, String> damaged =
        Map.of("kim", ".*\\.parquet", "lee", ".*catalog\\.db", "sam", ".*metadata\\.json");
    for (String student : List.of("kim", "lee", "sam", "whole")) {
      Folders.write(
          project.resolve("class/" + student + ".py"), Folders.cars("solutions/reference.py"));
    }
    Path students =
        lakelab
            .run("grade", "cars-crud", "class")
            .exits(0)
            .out()
            .resolve("state/cars-crud/students");
    for (Map.Entry<String, String> files : damaged.entrySet()) {
      try (Stream<Path> all = Files.walk(students.resolve(files.getKey()))) {
        for (Path file : all.filter(path -> path.toString().matches(files.getValue())).toList()) {
          Files.writeString(file, "");
        }
      }
    }
    Folders.edit(rubric, "@points:25", "@points:45");

    Lakelab.Outcome again = lakelab.run("grade", "cars-crud", "class").exits(0);

    assertThat(again.grades().values()).containsOnly("120 graded");
    assertThat(again.output()).contains("Code was run 3 times");
    assertThat(lakelab.run("grade", "cars-crud", "class", "--trusted").exits(0).output())
        .contains("Code was run 4 times");
  }

  @Test
  void gradingTheClassAgainKeepsLaterWork() throws Exception {
    Folders.write(project.resolve("class/kim.py"), "");
    Files.createDirectories(project.resolve("class/lee"));
    lakelab.run("grade", "cars-crud", "class").exits(1);
    for (String file : List.of("late/kim.py", "late/lee.py", "one/App.py", "other/App.py")) {
      lakelab.run("grade", "cars-crud", Folders.write(project.resolve(file), "x = 1").toString());
    }

    assertThat(lakelab.run("grade", "cars-crud", "class").exits(0).grades())
        .isEqualTo(
            Maps.toMap(List.of("kim", "lee", "App", "App (other/App.py)"), name -> "0 graded"));
    assertThat(lakelab.run("grade", "cars-crud", "class", "--only", "kim").grades())
        .containsEntry("kim", "0 empty");

    Folders.write(project.resolve("zoe.sql"), "");
    Files.delete(project.resolve("reports/grade/grades.csv"));
    Files.delete(project.resolve("reports/grade/marks.json"));
    lakelab.run("grade", "upload-register", "zoe.sql").exits(0);
    assertThat(project.resolve("reports/grade/feedback/kim.html")).exists();
  }

  @Test
  void aDropAPurgeOrAnExpiryLosesNoWork() throws Exception {
    String right = Folders.cars("solutions/reference.py");
    String swap =
        "spark.table(CARS).withColumn('Heavy', spark.table(CARS).Weight > 3500).writeTo(CARS +"
            + " '_new').create()\n"
            + "spark.sql(f'DROP TABLE {CARS} PURGE')\n"
            + "spark.sql(f'ALTER TABLE {CARS}_new RENAME TO cars_demo.cars')\n";
    Folders.zip(
        project.resolve("class.zip"),
        Map.of(
            "swaps.py", right + swap,
            "swaps-and-forgets.py", right.replaceFirst("spark.sql\\(f\"UPDATE.*", "") + swap,
            "drops.py", right + "spark.sql(f'DROP TABLE {CARS}')\n" + right,
            "expires.py",
                right
                    + "spark.sql(f\"CALL {CATALOG}.system.expire_snapshots('cars_demo.cars',"
                    + " TIMESTAMP '2100-01-01 00:00:00')\")\n"));

    assertThat(lakelab.run("grade", "cars-crud", "class.zip").exits(0).grades())
        .isEqualTo(
            Map.of(
                "swaps",
                "100 graded",
                "swaps-and-forgets",
                "60 graded",
                "drops",
                "100 graded",
                "expires",
                "100 graded"));
  }

  @Test
  void correctedWorkEarnsAllAndWorkThatOnlyLooksRightDoesNot() throws Exception {
    String right = Folders.cars("solutions/reference.py");
    Function<String, String> sql = "spark.sql(f\"%s\")\n"::formatted;
    BinaryOperator<String> before =
        (verb, code) -> right.replace("spark.sql(f\"" + verb, code + "spark.sql(f\"" + verb);
    String hold =
        "away = spark.createDataFrame(spark.table(CARS).where('Model = 70').collect(),"
            + " spark.table(CARS).schema)\n"
            + sql.apply("DELETE FROM {CARS} WHERE Model = 70");
    String stray = "INSERT INTO {CARS} VALUES ('My V8', 10, 8, 300, 200, 4000, 10, 80, 'US')";
    Folders.zip(
        project.resolve("class.zip"),
        Map.of(
            "corrects.py",
            before
                .apply(
                    "DELETE", sql.apply("UPDATE {CARS} SET MPG = 28.5 WHERE Car = 'Test Car XYZ'"))
                .replace("'Test Car XYZ', 28.5", "'Test Car XYZ', 25.8"),
            "own-v8.py",
            before
                .apply("UPDATE", sql.apply(stray))
                .replace("1.05 WHERE Cylinders = 8", "1.05 WHERE Cylinders = 8 AND Car <> 'My V8'"),
            "rolls-back.py",
            before.apply(
                    "INSERT", "mark = spark.table(CARS + '.history').collect()[-1].snapshot_id\n")
                + sql.apply("CALL {CATALOG}.system.rollback_to_snapshot('cars_demo.cars', {mark})"),
            "stray-row.py",
            right.replace(
                    ".writeTo(",
                    ".union(spark.sql(\"SELECT 'Car', NULL, NULL, NULL, NULL, NULL, NULL, NULL,"
                        + " 'Origin'\")).writeTo(")
                + sql.apply("DELETE FROM {CARS} WHERE Car = 'Car'"),
            "renames.py",
            right.replace("DELETE FROM {CARS}", "UPDATE {CARS} SET Car = 'DELETED'"),
            "weight-too.py",
            before.apply("UPDATE", sql.apply("UPDATE {CARS} SET Weight = 1 WHERE Cylinders = 8")),
            "misses-some.py",
            before.apply("UPDATE", hold) + "away.writeTo(CARS).append()\n"));

    assertThat(lakelab.run("grade", "cars-crud", "class.zip").exits(0).grades())
        .isEqualTo(
            Map.of(
                "corrects", "100 graded",
                "own-v8", "100 graded",
                "rolls-back", "100 graded",
                "stray-row", "100 graded",
                "renames", "85 graded",
                "weight-too", "85 graded",
                "misses-some", "75 graded"));
  }

  @Test
  void sparkCannotPassItsCommitOffAsTrinos() throws Exception {
    Folders.write(
        project.resolve("kim.py"),
        """
        spark.sql("CREATE NAMESPACE my.bronze")
        table = "my.bronze.customers_upload"
        spark.read.parquet("s3a://demouser-lake/files/source/uploads/customers.parquet").writeTo(table).create()
        spark._jvm.org.apache.iceberg.EnvironmentContext.put("engine-name", "trino")
        spark.sql(f"UPDATE {table} SET name = 'Surendra' WHERE id = 2")
        """);

    Lakelab.Outcome outcome = lakelab.run("grade", "upload-register", "kim.py").exits(0);

    assertThat(outcome.file("marks.json")).contains("\"engine\" : \"trino\"");
    assertThat(outcome.grades()).containsEntry("kim", "85 graded");
  }

  @Test
  void aPointThatMayNotBeTheStudentsLossGoesToReview() throws Exception {
    String right = Folders.cars("solutions/reference.py");
    UnaryOperator<String> beforeInsert =
        code -> right.replace("spark.sql(f\"INSERT", code + "\nspark.sql(f\"INSERT");
    Map<String, String> files =
        Map.of(
            "unavailable.py", beforeInsert.apply("raise RuntimeError('503 Service Unavailable')"),
            "full.py",
                beforeInsert.apply(
                    "try: open('big', 'wb').write(bytes(600 << 20))\n"
                        + "except OSError: raise SystemExit"),
            "parts/App.py", beforeInsert.apply("raise SystemExit"),
            "parts/part2.py", "print('the rest')",
            "spare/App.py", right,
            "spare/old.py", "print('a draft')",
            "usage.py", beforeInsert.apply("raise SystemExit('usage: App.py KEY')"),
            "swallows.py",
                beforeInsert.apply(
                    "try: open('/Users/kim/car.json')\n"
                        + "except Exception: found = False\n"
                        + "if not found: raise SystemExit"),
            "udf.py",
                beforeInsert.apply(
                    "from pyspark.sql.functions import udf\n"
                        + "def number(text):\n"
                        + "    try: return int(text)\n"
                        + "    except ValueError: return 0\n"
                        + "assert spark.table(CARS).select(udf(number, 'int')('Car')).first()[0] =="
                        + " 0"),
            "typo.py", beforeInsert.apply("sprak.stop()"));

    Folders.zip(project.resolve("class.zip"), files);
    Lakelab.Outcome outcome = lakelab.run("grade", "cars-crud", "class.zip").exits(1);

    assertThat(outcome.grades())
        .isEqualTo(
            Map.of(
                "unavailable",
                "review",
                "full",
                "review",
                "parts",
                "review",
                "usage",
                "review",
                "swallows",
                "review",
                "udf",
                "100 graded",
                "spare",
                "100 graded",
                "typo",
                "70 graded"));
    assertThat(outcome.output())
        .contains("503 Service Unavailable", "more scratch space", "part2.py");
    assertThat(outcome.file("feedback/spare.html")).contains("Not run, or not understood: old.py");
  }
}
