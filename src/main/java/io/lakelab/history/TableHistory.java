package io.lakelab.history;

import static io.lakelab.history.RowSets.keptColumns;
import static io.lakelab.history.RowSets.under;

import io.lakelab.table.Column;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The states of a table since it last started from nothing. It knows rows alone, so SQL, DataFrames
 * and every write mode are all one to it.
 */
public final class TableHistory {
  private final List<TableState> states;
  private final Optional<AskedChanges<Condition>> asked;
  private final List<Integer> standing = new ArrayList<>();
  private final Map<List<Object>, Difference> differences = new HashMap<>();
  private final Reading first;

  /**
   * A history of states, oldest first, of which at least one has a row.
   *
   * @param asked empty outside a rubric, where any change may be selected
   */
  public TableHistory(List<TableState> states, Optional<AskedChanges<Condition>> asked) {
    this.states = List.copyOf(states);
    this.asked = asked;
    for (int state = 0; state < states.size(); state++) {
      // Emptying a table and filling it again is one step, like replacing it.
      if (!rows(state).isEmpty() || state == states.size() - 1) {
        if (!standing.isEmpty() && carriesNothingOn(standing.get(standing.size() - 1), state)) {
          standing.clear();
        }
        standing.add(state);
      }
    }
    this.first = new Reading(this, new Load(standing.get(0), -1, false), standing, Set.of());
  }

  /** The plainest reading: the first rows are the load, and every later step counts. */
  public Reading first() {
    return first;
  }

  /** The readings in which later work has corrected the first load. */
  List<Reading> laterLoads() {
    List<Reading> readings = new ArrayList<>();
    for (int i = 1; i < standing.size(); i++) {
      int state = standing.get(i);
      int previous = standing.get(i - 1);
      List<Integer> path = standing.subList(i, standing.size());
      Difference step = step(previous, state);
      if (!rows(state).isEmpty()
          && (!step.isEmpty() || !rows(previous).columns().equals(rows(state).columns()))) {
        readings.add(new Reading(this, new Load(state, previous, false), path, Set.of()));
        if (step.missing().isEmpty() && !step.extra().isEmpty()) {
          readings.add(new Reading(this, new Load(state, previous, true), path, Set.of()));
        }
      }
    }
    first.withoutStrayRows().ifPresent(readings::add);
    return readings;
  }

  Optional<AskedChanges<Condition>> asked() {
    return asked;
  }

  Rows rows(int state) {
    return states.get(state).rows();
  }

  boolean replaces(int state) {
    return states.get(state).replaces() || (state > 0 && rows(state - 1).isEmpty());
  }

  /** The states up to this one, from the first that still matters. */
  List<Integer> upTo(int state) {
    return standing.stream().filter(earlier -> earlier <= state).toList();
  }

  /** The columns of one state that all these others have too. */
  List<Column> columns(int state, List<Integer> others) {
    return rows(state).columns().stream()
        .filter(
            column -> others.stream().allMatch(other -> rows(other).indexOf(column.name()) >= 0))
        .toList();
  }

  /** A state's columns, less those that were lost when the table was replaced later. */
  List<Column> columnsCarriedOn(int state) {
    return rows(state).columns().stream()
        .filter(
            column ->
                standing.stream()
                    .filter(later -> later > state && rows(later).indexOf(column.name()) < 0)
                    .limit(1)
                    .noneMatch(this::replaces))
        .toList();
  }

  /** The difference between two states, in the columns that both have. */
  Difference step(int from, int to) {
    return difference(from, to, columns(to, List.of(from)));
  }

  Difference difference(int from, int to, List<Column> columns) {
    return differences.computeIfAbsent(
        List.of(from, to, columns),
        key -> Comparison.TOLERANT.compare(under(rows(from), columns), under(rows(to), columns)));
  }

  private boolean carriesNothingOn(int from, int to) {
    if (!replaces(to) || rows(to).isEmpty()) {
      return false;
    }
    Difference step = step(from, to);
    return step.actual().columns().isEmpty()
        || (step.missing().size() == rows(from).size()
            && keptColumns(step.missing(), step.extra()).isEmpty());
  }
}
