package io.lakelab.history;

import static io.lakelab.history.RowSets.common;
import static io.lakelab.history.RowSets.keptColumns;
import static io.lakelab.history.RowSets.matching;
import static io.lakelab.history.RowSets.minus;
import static io.lakelab.history.RowSets.under;

import io.lakelab.table.Column;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the inserts and deletes in one reading of a history. */
final class InsertAndDeleteFinder {
  private final Reading reading;
  private final TableHistory history;
  private final List<Integer> path;
  private final List<Column> followed;
  private final int last;

  InsertAndDeleteFinder(Reading reading) {
    this.reading = reading;
    this.history = reading.history();
    this.path = reading.path();
    this.followed = reading.followed();
    this.last = reading.last();
  }

  /** The steps after which more rows met a condition than before, the latest first. */
  List<Span> inserts(Condition condition) {
    List<Span> made = steps(condition, 1).filter(step -> !isUndoneInsert(step, condition)).toList();
    return Stream.concat(made.stream(), made.stream().flatMap(step -> corrections(step, condition)))
        .toList();
  }

  /** An insert's rows as each later update of them left them. */
  private Stream<Span> corrections(Span insert, Condition condition) {
    List<Span> corrections = new ArrayList<>();
    for (int i = path.indexOf(insert.after()) + 1; i < path.size(); i++) {
      Rows now = reading.meeting(condition, path.get(i));
      Rows before = reading.meeting(condition, path.get(i - 1));
      Rows changed = minus(now, before);
      if (now.size() == before.size() && !changed.isEmpty()) {
        Difference first = insert.difference();
        Rows corrected =
            under(matching(history.rows(path.get(i)), changed), first.extra().columns());
        corrections.add(insert.with(first.missing(), corrected));
      }
    }
    return corrections.stream();
  }

  /** The latest step after which fewer rows met a condition than before. */
  Optional<Span> delete(Condition condition) {
    return steps(condition, -1)
        .filter(step -> !isUndoneDelete(step, condition) && !sparesTheLoad(step, condition))
        .filter(step -> !onlyUpdates(step, condition))
        .findFirst();
  }

  private Stream<Span> steps(Condition condition, int direction) {
    IntToLongFunction count = i -> condition.rowsIn().apply(path.get(i)).size();
    return IntStream.iterate(path.size() - 1, i -> i > 0, i -> i - 1)
        .filter(i -> Long.signum(count.applyAsLong(i) - count.applyAsLong(i - 1)) == direction)
        .mapToObj(
            i ->
                reading.span(
                    path.get(i - 1), path.get(i), List.of(path.get(i)), null, reading::unaskedRows))
        .filter(step -> !step.difference().isEmpty());
  }

  private boolean isUndoneInsert(Span step, Condition condition) {
    Rows inserted =
        minus(reading.meeting(condition, step.after()), reading.meeting(condition, step.before()));
    return history
        .asked()
        .filter(asked -> !asked.absentAtEnd().contains(condition.text()))
        .filter(asked -> common(inserted, under(history.rows(last), followed)).isEmpty())
        .filter(
            asked ->
                minus(reading.originsAt(last).extra(), reading.originsAt(step.before()).extra())
                    .isEmpty())
        .filter(asked -> !reading.notMeeting(inserted, asked.deletes(), step.after()).isEmpty())
        .isPresent();
  }

  private boolean isUndoneDelete(Span step, Condition condition) {
    Rows left = reading.meeting(condition, step.after());
    Rows back =
        common(
            minus(reading.meeting(condition, step.before()), left),
            minus(reading.meeting(condition, last), left));
    return history
        .asked()
        .filter(asked -> !asked.presentAtEnd().contains(condition.text()))
        .filter(asked -> !reading.notMeeting(back, asked.inserts(), last).isEmpty())
        .isPresent();
  }

  /**
   * Whether a step took only rows that the learner had added, and left the loaded ones that are
   * meant.
   */
  private boolean sparesTheLoad(Span step, Condition condition) {
    Rows taken =
        minus(reading.meeting(condition, step.before()), reading.meeting(condition, step.after()));
    return minus(taken, reading.unaskedRows(step.before())).isEmpty()
        && !minus(reading.meeting(condition, last), reading.extraRows(last)).isEmpty();
  }

  /** Whether the rows that stopped meeting a condition are still there, with other values. */
  private boolean onlyUpdates(Span step, Condition condition) {
    Rows taken =
        minus(reading.meeting(condition, step.before()), reading.meeting(condition, step.after()));
    Difference change = history.difference(step.before(), step.after(), followed);
    List<Column> kept = keptColumns(taken, change.extra());
    return change.extra().size() >= change.missing().size()
        && Difference.areMostlyAlike(kept.size(), followed.size())
        && matching(change.extra(), under(taken, kept)).size() == taken.size();
  }
}
