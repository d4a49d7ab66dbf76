package io.lakelab.history;

import static io.lakelab.history.RowSets.among;
import static io.lakelab.history.RowSets.common;
import static io.lakelab.history.RowSets.keptColumns;
import static io.lakelab.history.RowSets.matching;
import static io.lakelab.history.RowSets.minus;
import static io.lakelab.history.RowSets.plus;
import static io.lakelab.history.RowSets.under;

import io.lakelab.table.Column;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Which rows of a state did not come with the load, and which of the load's are gone. A row that is
 * updated keeps its origin.
 *
 * @param extra added since, and like no loaded row
 * @param copies added since, and repeating a loaded row
 */
public record RowOrigins(Rows extra, Rows copies, Rows deleted) {
  /** The added rows of a change that repeat rows which were there before it. */
  public static Rows copiesIn(Difference change) {
    return atLoad(change.expected(), new Rows(change.expected().columns()))
        .after(change, change.expected())
        .copies();
  }

  /** The origins just after a load into a table that held these rows already. */
  static RowOrigins atLoad(Rows loaded, Rows earlier) {
    Rows copies = among(earlier, loaded);
    return new RowOrigins(minus(earlier, copies), copies, new Rows(loaded.columns()));
  }

  RowOrigins after(Difference step, Rows loaded) {
    Rows removed = step.missing();
    List<Column> key =
        removed.isEmpty() || step.extra().isEmpty()
            ? List.of()
            : keptColumns(removed, step.extra());
    boolean updates = !key.isEmpty() || removed.columns().size() == 1;
    if (updates && removed.size() == step.extra().size() && extra.isEmpty() && copies.isEmpty()) {
      return this;
    }
    Rows goneExtra = common(removed, extra);
    Rows goneCopies = common(minus(removed, goneExtra), copies);
    Rows goneLoaded = minus(minus(removed, goneExtra), goneCopies);

    BinaryOperator<Rows> successors =
        (gone, added) -> updates ? matching(added, under(gone, key)) : new Rows(added.columns());
    Rows updatedLoaded = successors.apply(goneLoaded, step.extra());
    Rows fresh = minus(step.extra(), updatedLoaded);
    Rows updatedCopies = successors.apply(goneCopies, fresh);
    fresh = minus(fresh, updatedCopies);
    Rows updatedExtra = successors.apply(goneExtra, fresh);
    fresh = minus(fresh, updatedExtra);
    Rows restored = common(fresh, deleted);
    fresh = minus(fresh, restored);

    Rows keptExtra = plus(minus(extra, goneExtra), updatedExtra);
    Rows newCopies =
        fresh.isEmpty()
            ? fresh
            : among(fresh, plus(loaded, minus(step.actual(), plus(fresh, keptExtra))));
    return new RowOrigins(
        plus(keptExtra, minus(fresh, newCopies)),
        plus(plus(minus(copies, goneCopies), updatedCopies), newCopies),
        plus(
            minus(deleted, restored),
            minus(goneLoaded, successors.apply(updatedLoaded, goneLoaded))));
  }
}
