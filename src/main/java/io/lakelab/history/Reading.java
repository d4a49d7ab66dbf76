package io.lakelab.history;

import static io.lakelab.history.RowSets.common;
import static io.lakelab.history.RowSets.matching;
import static io.lakelab.history.RowSets.minus;
import static io.lakelab.history.RowSets.plus;
import static io.lakelab.history.RowSets.under;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import io.lakelab.table.Column;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way to read a table's history: which state is the load, and what is set aside. All the checks
 * of a rubric select their changes from the same reading.
 */
public final class Reading {
  private final TableHistory history;
  private final Load load;
  private final List<Integer> path;
  private final Set<Option> options;
  private final int last;

  /** The load's columns that every later state has. Rows are followed by these. */
  private final List<Column> followed;

  private final Supplier<List<Integer>> moves;
  private final Supplier<NavigableMap<Integer, RowOrigins>> origins =
      Suppliers.memoize(this::followRows);
  private final Supplier<Rows> lastingCopies = Suppliers.memoize(this::findLastingCopies);

  /** How a reading departs from the plainest. */
  enum Option {
    /** Rows that the learner added, and that the rubric does not ask for, are set aside. */
    WITHOUT_EXTRA_ROWS,
    /** Columns that came after the load are not set aside. */
    WITH_ADDED_COLUMNS,
    /** Copies of loaded rows belong to the change that added them, and not to the load. */
    COPIES_IN_THEIR_CHANGE
  }

  /** A reading along a path of states, from the load to one that has the table's final rows. */
  Reading(TableHistory history, Load load, List<Integer> path, Set<Option> options) {
    this.history = history;
    this.load = load;
    this.path = List.copyOf(path);
    this.options = options;
    this.last = path.get(path.size() - 1);
    this.followed = history.columns(load.state(), path);
    this.moves = Suppliers.memoize(new TwoStepUpdates(history, path, followed)::joined);
  }

  /**
   * From nothing to the loaded rows. Copies of them that were added later are a load made twice.
   */
  public Span ingest() {
    List<Column> columns = history.columnsCarriedOn(load.state());
    Rows none = new Rows(columns);
    Rows copies =
        options.contains(Option.COPIES_IN_THEIR_CHANGE)
            ? none
            : under(lastingCopies.get(), columns);
    Rows loaded = plus(loaded(columns), copies);
    return new Span(
        -1,
        load.state(),
        history.upTo(load.state()),
        new Difference(Comparison.TOLERANT, none, loaded, none, loaded),
        none,
        none,
        copies);
  }

  /** From the load to the final rows, if any commit followed the load. */
  public Optional<Span> sinceLoad() {
    return path.size() == 1
        ? Optional.empty()
        : Optional.of(
            span(load.state(), last, path.subList(1, path.size()), null, this::unaskedRows));
  }

  /** The net update of one column or, for null, of any. */
  public Optional<Span> update(@Nullable String column) {
    return new UpdateFinder(this).update(column);
  }

  boolean haveSameRows(int one, int other, List<Column> columns) {
    return history.rows(one).size() == history.rows(other).size()
        && history.difference(one, other, columns).isEmpty();
  }

  /** The inserts of rows that meet a condition, the latest first, and then their corrections. */
  public List<Span> inserts(Condition condition) {
    return new InsertAndDeleteFinder(this).inserts(condition);
  }

  /** The latest delete of rows that meet a condition. */
  public Optional<Span> delete(Condition condition) {
    return new InsertAndDeleteFinder(this).delete(condition);
  }

  /** The loaded rows that the table no longer has, in any updated form. */
  public Rows lostRows() {
    return originsAt(last).deleted();
  }

  TableHistory history() {
    return history;
  }

  List<Integer> path() {
    return path;
  }

  List<Integer> moves() {
    return moves.get();
  }

  List<Column> followed() {
    return followed;
  }

  int last() {
    return last;
  }

  boolean hasLastingCopies() {
    return !lastingCopies.get().isEmpty();
  }

  Reading with(Option option) {
    return new Reading(history, load, path, Sets.union(options, Set.of(option)));
  }

  /** The other readings of the same load: each sets aside more, or less. */
  List<Reading> alternatives() {
    List<Reading> readings = new ArrayList<>();
    UndoneWork.pathsWithout(path, (from, to) -> haveSameRows(from, to, followed))
        .forEach(shorter -> readings.add(new Reading(history, load, shorter, options)));
    if (path.stream().anyMatch(state -> history.rows(state).columns().size() > followed.size())) {
      readings.add(with(Option.WITH_ADDED_COLUMNS));
    }
    if (origins.get().values().stream()
        .anyMatch(added -> !added.extra().isEmpty() || !added.copies().isEmpty())) {
      readings.addAll(
          Stream.concat(Stream.of(this), readings.stream())
              .map(reading -> reading.with(Option.WITHOUT_EXTRA_ROWS))
              .toList());
    }
    return readings;
  }

  /** The same load without the rows that were later deleted unasked, if there are any. */
  Optional<Reading> withoutStrayRows() {
    List<Condition> deletes = history.asked().map(AskedChanges::deletes).orElse(List.of());
    Rows stray = notMeeting(common(lostRows(), loaded(followed)), deletes, load.state());
    Load without = new Load(load.state(), load.previous(), load.lastAppendOnly(), stray);
    return stray.isEmpty()
        ? Optional.empty()
        : Optional.of(new Reading(history, without, path, options));
  }

  /** Whether the step to the load replaced the table, and is neither an update nor a doubling. */
  boolean isReload() {
    if (!load.stray().isEmpty()) {
      return false;
    }
    Difference step = history.step(load.previous(), load.state());
    return history.replaces(load.state())
        && !load.lastAppendOnly()
        && step.missing().size() != step.extra().size()
        && RowOrigins.copiesIn(step).isEmpty();
  }

  /** Whether the step to the load is just what an INSERT or a DELETE would have done. */
  boolean loadsByInsertOrDelete() {
    if (!load.stray().isEmpty()) {
      return true;
    }
    Difference step = history.step(load.previous(), load.state());
    return !history.replaces(load.state()) && (step.missing().isEmpty() || step.extra().isEmpty());
  }

  private Rows loaded(List<Column> columns) {
    Rows all =
        load.lastAppendOnly()
            ? history.difference(load.previous(), load.state(), columns).extra()
            : under(history.rows(load.state()), columns);
    return minus(all, matching(all, load.stray()));
  }

  Rows meeting(Condition condition, int state) {
    return under(condition.rowsIn().apply(state), followed);
  }

  Rows notMeeting(Rows rows, List<Condition> conditions, int state) {
    Rows rest = rows;
    for (Condition condition : conditions) {
      rest = rest.isEmpty() ? rest : minus(rest, meeting(condition, state));
    }
    return rest;
  }

  Rows notAskedFor(Rows added, int state) {
    return notMeeting(added, history.asked().map(AskedChanges::inserts).orElse(List.of()), state);
  }

  private Rows findLastingCopies() {
    return notAskedFor(originsAt(last).copies(), last);
  }

  /** The change between two states, where extraRows says which of a state's could be set aside. */
  Span span(
      int before,
      int after,
      List<Integer> makers,
      @Nullable String column,
      IntFunction<Rows> extraRows) {

    List<Column> columns = columns(before, after, column);
    Difference whole = history.difference(before, after, columns);
    Rows asideBefore = setAside(before, extraRows);
    Rows asideAfter = setAside(after, extraRows);
    Rows setAside = matching(whole.extra(), minus(asideAfter, asideBefore));
    Rows added = minus(whole.extra(), setAside);
    return new Span(
        before,
        after,
        makers,
        whole.withRemainder(
            minus(whole.missing(), matching(whole.missing(), minus(asideBefore, asideAfter))),
            added),
        asideBefore,
        setAside,
        hasLastingCopies() && originsAt(after).copies().size() > originsAt(before).copies().size()
            ? matching(added, minus(originsAt(after).copies(), originsAt(before).copies()))
            : new Rows(columns));
  }

  /** Those of a later state's columns that a change is judged on, one named column among them. */
  List<Column> columns(int before, int after, @Nullable String column) {
    return history.rows(after).columns().stream()
        .filter(
            own ->
                options.contains(Option.WITH_ADDED_COLUMNS)
                    || (column != null && own.isNamed(column))
                    || Stream.of(load.state(), before)
                        .allMatch(state -> history.rows(state).indexOf(own.name()) >= 0))
        .toList();
  }

  /** Copies that last are never set aside for nothing: here, only because the load has them. */
  private Rows setAside(int state, IntFunction<Rows> extraRows) {
    boolean withoutExtra = options.contains(Option.WITHOUT_EXTRA_ROWS);
    boolean withoutCopies =
        hasLastingCopies() ? !options.contains(Option.COPIES_IN_THEIR_CHANGE) : withoutExtra;
    Rows none = new Rows(followed);
    return plus(
        withoutExtra ? extraRows.apply(state) : none,
        withoutCopies ? notAskedFor(originsAt(state).copies(), state) : none);
  }

  Rows extraRows(int state) {
    return originsAt(state).extra();
  }

  Rows unaskedRows(int state) {
    return notAskedFor(extraRows(state), state);
  }

  RowOrigins originsAt(int state) {
    return requireNonNull(origins.get().floorEntry(state)).getValue();
  }

  private NavigableMap<Integer, RowOrigins> followRows() {
    Rows loaded = loaded(followed);
    Rows tried = load.lastAppendOnly() ? history.rows(load.previous()) : new Rows(followed);
    RowOrigins now = RowOrigins.atLoad(loaded, plus(under(tried, followed), load.stray()));

    NavigableMap<Integer, RowOrigins> all = new TreeMap<>(Map.of(load.state(), now));
    List<Integer> states = moves.get();
    for (int i = 1; i < states.size(); i++) {
      now = now.after(history.difference(states.get(i - 1), states.get(i), followed), loaded);
      all.put(states.get(i), now);
    }
    return all;
  }
}
