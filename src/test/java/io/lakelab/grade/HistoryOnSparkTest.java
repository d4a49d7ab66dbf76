package io.lakelab.grade;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.grade.model.Feedback;
import io.lakelab.grade.model.Rubric;
import io.lakelab.grade.model.Student;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.grade.score.RubricScorer;
import io.lakelab.history.LabWork;
import io.lakelab.history.LabWork.Mistake;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFile;
import io.lakelab.process.Workspace;
import io.lakelab.result.Secrets;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A sample of the generated work of ReadingPropertiesTest, done in Spark and marked by a rubric.
 */
@Tag("slow")
class HistoryOnSparkTest {
  private static final String RUBRIC =
      """
      @rubric
      Feature: Orders
        @points:10
        Scenario: loaded
          Given the ingest of "orders"
          Then the added rows are those of the upload "orders.csv"
        @points:10
        Scenario: doubled
          Given the update to "price" in "orders"
          Then "price" has become "price * 2" where "item = 'tea'"
        @points:10
        Scenario: only tea
          Given the update to "price" in "orders"
          Then only rows where "item = 'tea'" have changed
        @points:10
        Scenario: inserted
          Given the insert into "orders" where "id = 99"
          Then the added rows include:
            | id | item |
            | 99 | fig  |
        @points:10
        Scenario: deleted
          Given the delete from "orders" where "id = 99"
          Then table "orders" has 0 rows where "id = 99"
        @points:10
        Scenario: no rye
          Given the delete from "orders" where "item = 'rye'"
          Then 2 rows have been deleted
        @points:10
        Scenario: rest alone
          Given the changes to "orders" since its load
          Then only rows where "item IN ('tea', 'rye')" have changed
      """;
  private static final String TABLE = "shop.sales.orders";

  @TempDir static Path project;
  private static Workspace workspace;
  private static EmbeddedEnvironment environment;
  private static Lab lab;

  @BeforeAll
  static void start() throws IOException {
    lab = LabFile.read(Folders.ordersLab(project, RUBRIC));
    workspace = Tools.workspace(project.resolve("logs"));
    environment = new EmbeddedEnvironment(workspace);
  }

  @AfterAll
  static void stop() {
    workspace.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void rightWorkGetsFullMarks(int seed) {
    LabWork work = new LabWork(7919L * seed, Mistake.NONE);
    StudentGrade mark = mark(work.statements());
    assertThat(mark.brief()).as("%s%n%s", work, Feedback.forAuthor(mark)).isEqualTo("70/70");
  }

  @ParameterizedTest
  @EnumSource(value = Mistake.class, mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void oneRealMistakeCosts(Mistake mistake) {
    LabWork work = new LabWork(mistake.name().hashCode(), mistake);
    assertThat(mark(work.statements()).score()).as("%s", work).isLessThan(BigDecimal.valueOf(70));
  }

  private static StudentGrade mark(List<String> statements) {
    try (Tenant tenant =
        environment.tenant(lab, project.resolve(Secrets.randomHex(4)), Tenant.Terms.PLAIN)) {
      try (Lake lake = new Lake(tenant, LakeNames.literal(lab), lab, Set.of(), Lake.Keeper.NONE)) {
        lake.storage()
            .write(
                lake.folder().resolve("orders.csv"),
                LabWork.FILE.stream()
                    .map(order -> "%d,%s,%s\n".formatted(order.id(), order.item(), order.price()))
                    .collect(joining("", "id,item,price\n", "")));
        lake.spark().run("CREATE NAMESPACE shop.sales");
        statements.forEach(statement -> run(lake, statement));
      }
      try (Lake lake = Lake.toLookAt(tenant, lab)) {
        return new RubricScorer(Rubric.of(lab)).score(Student.named("generated"), "", lake, null);
      }
    }
  }

  private static void run(Lake lake, String statement) {
    lake.spark()
        .run(
            statement.equals(LabWork.ROLL_BACK)
                ? "CALL shop.system.rollback_to_snapshot('sales.orders', %d)"
                    .formatted(lake.snapshots("orders").current().parentId())
                : statement.formatted(TABLE, "shop"));
  }
}
