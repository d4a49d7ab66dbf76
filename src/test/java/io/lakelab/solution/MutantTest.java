package io.lakelab.solution;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.lakelab.testing.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("quick")
class MutantTest {
  @TempDir Path folder;

  @Test
  void sqlGetsOneEditAtATime() throws IOException {
    assertThat(
            edits(
                "lab.sql",
                """
                -- %% Set up
                -- lakelab: given
                CREATE TABLE t AS SELECT * FROM s WHERE a > 0;
                -- %% Fill
                -- Use DISTINCT here.
                INSERT INTO t SELECT DISTINCT k, sum(v) FROM a LEFT JOIN b USING (k)
                WHERE v IN (1, 2) AND note <> 'GROUP BY' GROUP BY k ORDER BY 2 DESC;
                """))
        .containsExactlyInAnyOrder(
            "\"Fill\" is left out",
            "\"Fill\" is run twice",
            "lab.sql, line 6: without DISTINCT",
            "lab.sql, line 6: sum becomes max",
            "lab.sql, line 6: LEFT JOIN becomes JOIN",
            "lab.sql, line 7: without WHERE v IN (1, 2) AND note <> 'GROUP BY'",
            "lab.sql, line 7: <> becomes ==",
            "lab.sql, line 7: DESC becomes asc");
  }

  @Test
  void soDoDataFrames() throws IOException {
    assertThat(
            edits(
                "lab.py",
                """
                # %% Q1
                a.join(b, "k", "left").filter(F.col("v") >= 3).distinct().agg(F.avg("v")).show()
                """))
        .containsExactlyInAnyOrder(
            "\"Q1\" is left out",
            "lab.py, line 2: left becomes inner",
            "lab.py, line 2: without .filter(F.col(\"v\") >= 3)",
            "lab.py, line 2: >= becomes >",
            "lab.py, line 2: without .distinct()",
            "lab.py, line 2: avg becomes sum");
  }

  private List<String> edits(String name, String text) throws IOException {
    Solution solution = Solution.read(Folders.write(folder.resolve(name), text));
    List<Mutant> mutants = Mutant.of(solution, task -> !task.withheld().isEmpty());
    assertThat(mutants)
        .extracting(Mutant::cells)
        .doesNotHaveDuplicates()
        .doesNotContain(solution.cells());
    return Lists.transform(mutants, Mutant::edit);
  }
}
