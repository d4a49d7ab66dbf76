package io.lakelab.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.lakelab.engine.Engine;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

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
