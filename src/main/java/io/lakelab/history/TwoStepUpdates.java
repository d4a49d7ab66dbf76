package io.lakelab.history;

import static io.lakelab.history.RowSets.keptColumns;

import io.lakelab.table.Column;
import io.lakelab.table.Difference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Takes a delete and an insert of nearly the same rows for one update. */
record TwoStepUpdates(TableHistory history, List<Integer> path, List<Column> followed) {
  /**
   * The path without the state between deleting rows and adding their new versions, or the reverse.
   */
  List<Integer> joined() {
    List<Integer> states = new ArrayList<>(List.of(path.get(0)));
    for (int i = 1; i < path.size(); i++) {
      if (i + 1 < path.size() && isTwoStepUpdate(path.get(i - 1), path.get(i), path.get(i + 1))) {
        i++;
      }
      states.add(path.get(i));
    }
    return states;
  }

  private boolean isTwoStepUpdate(int before, int between, int after) {
    long size = history.rows(before).size();
    if (history.rows(after).size() != size || history.rows(between).size() == size) {
      return false;
    }
    Difference net = history.difference(before, after, followed);
    return net.missing().size() == Math.abs(history.rows(between).size() - size)
        && Stream.of(
                history.difference(before, between, followed),
                history.difference(between, after, followed))
            .allMatch(step -> step.missing().isEmpty() || step.extra().isEmpty())
        && Difference.areMostlyAlike(
            keptColumns(net.missing(), net.extra()).size(), followed.size());
  }
}
