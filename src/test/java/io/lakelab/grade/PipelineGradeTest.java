package io.lakelab.grade;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.testing.BikeShare;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fair marks in a lab that was made from its solution. */
class PipelineGradeTest {
  private static final String RIGHT = BikeShare.script();
  @TempDir Path project;
  private final Map<String, String> fair = new HashMap<>();

  @Test
  void aMistakeIsChargedOnceAndATypedResultEarnsNothing() throws Exception {
    submit("duplicates", "81 graded", "SELECT DISTINCT", "SELECT");
    submit("typed", "90 graded", "print(before - after)", "print(378)");

    Lakelab.Outcome outcome = grade();

    assertThat(feedback(outcome, "duplicates"))
        .contains(
            "silver.trips, as written by duplicates.py",
            "carry a mistake from \"2. Clean the trips\"");
    assertThat(feedback(outcome, "typed")).contains("did not follow from the data");
  }

  @Test
  @Tag("slow")
  void otherWaysAndOtherMistakesGetTheirFairMarks() throws Exception {
    submit(
        "second-try",
        "100 graded",
        "# 2. Clean the trips",
        "spark.table('lake.bronze.trips').writeTo('lake.silver.trips').create()");
    submit(
        "two-statements",
        "100 graded",
        "WHEN MATCHED THEN UPDATE",
        "\"\"\"); spark.sql(\"\"\"MERGE INTO lake.silver.trips t USING corrections c ON t.trip_id ="
            + " c.trip_id WHEN MATCHED THEN UPDATE");
    submit("misnamed", "98 graded", "silver.trips", "silver.trip");
    submit("unpartitioned", "98 graded", "PARTITIONED BY (days(started_at))", "");
    submit("inner-join", "85 graded", "\"left\"", "\"inner\"");
    submit("nothing-voided", "80 graded", "WHEN MATCHED AND c.action = 'void' THEN DELETE", "");
    submit("no-report", "80 graded", ".createOrReplace()\n)", "\n)");
    submit("empty-silver", "21 graded", ">= 1", "< -9");
    submit(
        "asserts-a-count",
        "review",
        "# 3. Keep",
        "assert spark.table('lake.bronze.trips').count() == 249 #");

    Lakelab.Outcome outcome = grade();

    assertThat(feedback(outcome, "no-report"))
        .contains("There is no table gold.districts.")
        .doesNotContain("UnresolvedRelation");
    assertThat(feedback(outcome, "asserts-a-count")).doesNotContain("AssertionError");
  }

  private void submit(String student, String mark, String old, String replacement)
      throws IOException {
    Folders.edit(
        Folders.write(project.resolve("class/" + student + ".py"), RIGHT), old, replacement);
    fair.put(student, mark);
  }

  private Lakelab.Outcome grade() throws Exception {
    Lakelab.Outcome outcome = Lakelab.in(project).run("grade", "bike-share", "class");
    assertThat(outcome.grades()).as(outcome.output()).isEqualTo(fair);
    return outcome;
  }

  private static String feedback(Lakelab.Outcome outcome, String student) throws IOException {
    return Jsoup.parse(outcome.file("feedback/" + student + ".html")).text();
  }
}
