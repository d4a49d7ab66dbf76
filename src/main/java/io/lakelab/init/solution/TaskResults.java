package io.lakelab.init.solution;

import io.lakelab.match.TableMatch;
import io.lakelab.solution.SolutionResults;
import io.lakelab.table.Rows;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A solution's tables after each task and its answers, under names by which two runs can be
 * compared.
 */
final class TaskResults {
  private TaskResults() {}

  /**
   * One result of one task.
   *
   * @param subject a table, a tag or branch, or what an answer goes by
   */
  record Item(int task, String subject, String table) {
    Item(SolutionResults.Change change) {
      this(change.task(), change.subject().toString(), change.subject().table());
    }

    Item(int task, String answer) {
      this(task, answer, answer);
    }
  }

  static Map<Item, Rows> of(SolutionResults expected) {
    Map<Item, Rows> results = new LinkedHashMap<>();
    expected.changes().forEach(change -> results.put(new Item(change), change.rows()));
    expected
        .answers()
        .forEach(
            (name, answer) -> results.put(new Item(answer.task(), name), answer.given().shown()));
    return results;
  }

  static boolean areAlike(Rows one, @Nullable Rows other, Set<String> ignored) {
    return other != null
        && one.size() == other.size()
        && new TableMatch(ignored).compare(one, other, Set.of()).isEmpty();
  }
}
