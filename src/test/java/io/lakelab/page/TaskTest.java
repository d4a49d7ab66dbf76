package io.lakelab.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.lakelab.engine.Engine;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("quick")
class TaskTest {
  @Test
  void aScriptsTasksHaveTheirPointsAndKindsOfCode() {
    List<Task> tasks =
        Task.in(
            "lab.py",
            """
            import os
            # %% Set up
            # lakelab: given
            rate = 2
            # %% 1. Double it (12,5 points)
            # Write double().
            def double(n):
                return rate * n
            # %%
            # lakelab: check
            double(4)
            # %% Question 02: the "rate" [5 pts]
            print(rate)
            """);

    assertThat(tasks)
        .extracting(Task::title)
        .containsExactly("", "Set up", "1. Double it", "Question 02: the 'rate'");
    assertThat(tasks)
        .extracting(Task::points)
        .containsExactly(null, null, new BigDecimal("12.5"), new BigDecimal("5"));
    assertThat(tasks)
        .extracting(task -> task.answer().orElse(""))
        .containsExactly("", "", "1. Double it", "Q2");
    assertThat(tasks.get(1).withheld()).isEmpty();
    assertThat(tasks.get(2).parts())
        .extracting(Task.Part::kind)
        .containsExactly(Task.Kind.WITHHELD, Task.Kind.CHECK);
    assertThat(tasks.get(2).checks())
        .singleElement()
        .satisfies(cell -> assertThat(cell.code()).contains("double(4)"));
  }

  @Test
  void aSmallerHeadingBelongsToTheTaskWithThePoints() {
    assertThat(
            Task.in(
                "lab.py",
                """
                # %% [markdown]
                # ## Load (10 points)
                # ### Hint
                # %%
                load()
                # %% [markdown]
                # ## Load (5 points)
                """))
        .extracting(Task::title, task -> task.cells().size())
        .containsExactly(tuple("", 0), tuple("Load", 1), tuple("Load (2)", 0));
  }

  @Test
  void aTitlesPointsAreSharedByTheTasksThatHaveNone() {
    List<Task> tasks =
        Task.in(
            "lab.py",
            "# %% [markdown]\n"
                + "# # Lab (100 points)\n"
                + "# %% Load (30 points)\n"
                + "a\n"
                + "# %% Clean\n"
                + "b\n"
                + "# %% Q1\n"
                + "c");
    assertThat(tasks).extracting(Task::title).containsExactly("", "Lab", "Load", "Clean", "Q1");
    assertThat(tasks.subList(3, 5))
        .extracting(Task::section)
        .containsOnly(new Task.Section(0, new BigDecimal(70)));
  }

  @Test
  void codeIsNeverProse() {
    List<Task> tasks =
        Task.in(
            "lab.py",
            "# %% [markdown]\n"
                + "# ## Load\n"
                + "# Do it.\n"
                + "secret()\n"
                + "# %% Count language=\"sql\"\n"
                + "# SELECT secret");
    assertThat(tasks.stream().flatMap(task -> task.parts().stream()))
        .hasSize(2)
        .allMatch(part -> part.kind() == Task.Kind.WITHHELD)
        .noneMatch(part -> (part.introduction() + part.prose()).contains("secret"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/* Q3 */", "-- Q.3", "-- ===== QUESTION #3 =====", "-- answer to q3", "--q03:"})
  void aLabelMayBeWrittenInManyWays(String label) {
    String text = "SELECT 0;\n" + label + "\nSELECT 1;";
    assertThat(Questions.marked("work.sql", text, SourceFile.cells("work.sql", text, Engine.SPARK)))
        .extracting(TaskTest::questionAtItsEnd)
        .containsExactly("", "Q3");
  }

  @Test
  void aForgottenSemicolonDoesNotJoinTwoQuestions() {
    assertThat(
            SourceFile.cells(
                "work.sql",
                """
                DROP TABLE t
                -- %% Q1
                SELECT (SELECT 1)
                -- Q2
                WITH a AS (SELECT 2)
                -- Q2, its first part
                SELECT * FROM a UNION ALL
                -- Q2, its second part
                SELECT 3
                """,
                Engine.SPARK))
        .extracting(Cell::line)
        .containsExactly(1, 3, 5);
  }

  @Test
  void aMistypedMarkerIsRefused() {
    assertThatThrownBy(() -> Task.in("lab.sql", "-- %% Load\n-- lakelab: gven\nSELECT 1"))
        .hasMessageContainingAll("lab.sql, line 1", "gven");
  }

  @Test
  void eachStatementAnswersTheQuestionOfTheCommentAboveIt() {
    String text =
        "SELECT 0;\n"
            + "--q1\n"
            + "SELECT 1;\n"
            + "-- Question 2: more\n"
            + "-- words\n"
            + "SELECT 2;\n"
            + "SELECT 3;\n"
            + "-- Q10\n"
            + "SELECT 4";
    assertThat(Questions.marked("work.sql", text, SourceFile.cells("work.sql", text, Engine.SPARK)))
        .extracting(TaskTest::questionAtItsEnd)
        .containsExactly("", "Q1", "Q2", "Q2", "Q10");
  }

  private static String questionAtItsEnd(Cell cell) {
    long line = cell.line() + cell.code().stripTrailing().lines().count() - 1;
    return cell.answers().stream()
        .filter(stretch -> stretch.firstLine() <= line && line <= stretch.lastLine())
        .map(Cell.Answering::question)
        .findFirst()
        .orElse("");
  }
}
