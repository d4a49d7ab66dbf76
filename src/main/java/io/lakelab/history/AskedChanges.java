package io.lakelab.history;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What a rubric's checks ask to see in one table. Work that a learner undid counts only if its
 * undoing is asked for too, as when a lab has a row inserted and then deleted.
 *
 * @param <C> a condition on rows, as text or as the rows that meet it
 * @param absentAtEnd conditions that no row may meet in the end
 * @param presentAtEnd conditions that some row must meet in the end
 */
public record AskedChanges<C>(
    List<C> inserts, List<C> deletes, Set<String> absentAtEnd, Set<String> presentAtEnd) {
  public <D> AskedChanges<D> map(Function<C, D> meaning) {
    return new AskedChanges<>(
        inserts.stream().map(meaning).toList(),
        deletes.stream().map(meaning).toList(),
        absentAtEnd,
        presentAtEnd);
  }
}
