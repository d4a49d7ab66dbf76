package io.lakelab.history;

import static io.lakelab.history.RowSets.common;
import static io.lakelab.history.RowSets.keptColumns;
import static io.lakelab.history.RowSets.matching;
import static io.lakelab.history.RowSets.minus;
import static io.lakelab.history.RowSets.plus;
import static io.lakelab.history.RowSets.under;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.lakelab.table.Column;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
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

  private final Supplier<List<Integer>> moves = Suppliers.memoize(this::joinTwoStepUpdates);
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
        copies);
  }

  /** From the load to the final rows, if any commit followed the load. */
  public Optional<Span> sinceLoad() {
    return path.size() == 1
        ? Optional.empty()
        : Optional.of(
            span(load.state(), last, path.subList(1, path.size()), null, this::unaskedRows));
  }

  /**
   * From before the first step that rewrote rows to the last one, so that an update counts by its
   * net effect, and one that was undone does not count.
   *
   * @param column the one column whose values must have changed, or null for any
   */
  public Optional<Span> update(@Nullable String column) {
    List<Span> steps = standingSteps(column);
    List<Span> rewrites =
        steps.stream().filter(step -> rewrites(step.difference(), column)).toList();
    if (rewrites.isEmpty()) {
      return Optional.empty();
    }
    Span net =
        span(
            rewrites.get(0).before(),
            rewrites.get(rewrites.size() - 1).after(),
            List.of(),
            column,
            this::extraRows);
    // A delete between two parts of the update is a change of its own, with checks of its own.
    Difference whole = net.difference();
    Rows removed = whole.missing();
    for (Span step : steps) {
      if (step.before() >= net.before()
          && step.after() <= net.after()
          && step.difference().extra().isEmpty()) {
        removed = minus(removed, matching(removed, under(step.difference().missing(), followed)));
      }
    }
    Difference difference =
        new Difference(
            whole.comparison(), whole.expected(), whole.actual(), removed, whole.extra());
    return rewrites(difference, column)
        ? Optional.of(
            new Span(
                net.before(),
                net.after(),
                lastWriters(rewrites, net),
                difference,
                net.setAside(),
                net.copies()))
        : Optional.empty();
  }

  /** The steps that are left when all that was undone is skipped. */
  private List<Span> standingSteps(@Nullable String column) {
    List<Integer> states = moves.get();
    List<Span> steps = new ArrayList<>();
    for (int i = 0; i < states.size() - 1; i++) {
      int from = states.get(i);
      int latestAlike = states.size() - 1;
      while (latestAlike > i
          && !haveSameRows(
              from, states.get(latestAlike), columns(from, states.get(latestAlike), column))) {
        latestAlike--;
      }
      i = latestAlike;
      if (i < states.size() - 1) {
        steps.add(span(states.get(i), states.get(i + 1), List.of(), column, this::extraRows));
      }
    }
    return steps;
  }

  private boolean haveSameRows(int one, int other, List<Column> columns) {
    return history.rows(one).size() == history.rows(other).size()
        && history.difference(one, other, columns).isEmpty();
  }

  /** The steps after which more rows met a condition than before, the latest first. */
  public List<Span> inserts(Condition condition) {
    return steps(condition, 1).filter(step -> !isUndoneInsert(step, condition)).toList();
  }

  /** The latest step after which fewer rows met a condition than before. */
  public Optional<Span> delete(Condition condition) {
    return steps(condition, -1)
        .filter(step -> !isUndoneDelete(step, condition) && !sparesTheLoad(step, condition))
        .findFirst();
  }

  /** The loaded rows that the table no longer has, in any updated form. */
  public Rows lostRows() {
    return originsAt(last).deleted();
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

  /** Whether the step to the load replaced the table, and is neither an update nor a doubling. */
  boolean isReload() {
    Difference step = history.step(load.previous(), load.state());
    return history.replaces(load.state())
        && !load.lastAppendOnly()
        && step.missing().size() != step.extra().size()
        && RowOrigins.copiesIn(step).isEmpty();
  }

  /** Whether the step to the load is just what an INSERT or a DELETE would have done. */
  boolean loadsByInsertOrDelete() {
    Difference step = history.step(load.previous(), load.state());
    return !history.replaces(load.state()) && (step.missing().isEmpty() || step.extra().isEmpty());
  }

  private Rows loaded(List<Column> columns) {
    return load.lastAppendOnly()
        ? history.difference(load.previous(), load.state(), columns).extra()
        : under(history.rows(load.state()), columns);
  }

  private Stream<Span> steps(Condition condition, int direction) {
    return IntStream.iterate(path.size() - 1, i -> i > 0, i -> i - 1)
        .filter(
            i ->
                Long.signum(
                        condition.rowsIn().apply(path.get(i)).size()
                            - condition.rowsIn().apply(path.get(i - 1)).size())
                    == direction)
        .mapToObj(
            i -> span(path.get(i - 1), path.get(i), List.of(path.get(i)), null, this::unaskedRows))
        .filter(step -> !step.difference().isEmpty());
  }

  private boolean isUndoneInsert(Span step, Condition condition) {
    Rows inserted = minus(meeting(condition, step.after()), meeting(condition, step.before()));
    return history
        .asked()
        .filter(asked -> !asked.absentAtEnd().contains(condition.text()))
        .filter(asked -> common(inserted, under(history.rows(last), followed)).isEmpty())
        .filter(asked -> minus(originsAt(last).extra(), originsAt(step.before()).extra()).isEmpty())
        .filter(asked -> !notMeeting(inserted, asked.deletes(), step.after()).isEmpty())
        .isPresent();
  }

  private boolean isUndoneDelete(Span step, Condition condition) {
    Rows left = meeting(condition, step.after());
    Rows back =
        common(
            minus(meeting(condition, step.before()), left), minus(meeting(condition, last), left));
    return history
        .asked()
        .filter(asked -> !asked.presentAtEnd().contains(condition.text()))
        .filter(asked -> !notMeeting(back, asked.inserts(), last).isEmpty())
        .isPresent();
  }

  /**
   * Whether a step took only rows that the learner had added, and left the loaded ones that are
   * meant.
   */
  private boolean sparesTheLoad(Span step, Condition condition) {
    Rows taken = minus(meeting(condition, step.before()), meeting(condition, step.after()));
    return minus(taken, unaskedRows(step.before())).isEmpty()
        && !minus(meeting(condition, last), extraRows(last)).isEmpty();
  }

  private Rows meeting(Condition condition, int state) {
    return under(condition.rowsIn().apply(state), followed);
  }

  private Rows notMeeting(Rows rows, List<Condition> conditions, int state) {
    Rows rest = rows;
    for (Condition condition : conditions) {
      rest = rest.isEmpty() ? rest : minus(rest, meeting(condition, state));
    }
    return rest;
  }

  private Rows notAskedFor(Rows added, int state) {
    return notMeeting(added, history.asked().map(AskedChanges::inserts).orElse(List.of()), state);
  }

  private Rows findLastingCopies() {
    return notAskedFor(originsAt(last).copies(), last);
  }

  /** The change between two states, where extraRows says which of a state's could be set aside. */
  private Span span(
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
        new Difference(
            whole.comparison(),
            whole.expected(),
            whole.actual(),
            minus(whole.missing(), matching(whole.missing(), minus(asideBefore, asideAfter))),
            added),
        setAside,
        hasLastingCopies() && originsAt(after).copies().size() > originsAt(before).copies().size()
            ? matching(added, minus(originsAt(after).copies(), originsAt(before).copies()))
            : new Rows(columns));
  }

  /** Those of a later state's columns that a change is judged on, one named column among them. */
  private List<Column> columns(int before, int after, @Nullable String column) {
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

  private Rows extraRows(int state) {
    return originsAt(state).extra();
  }

  private Rows unaskedRows(int state) {
    return notAskedFor(extraRows(state), state);
  }

  private RowOrigins originsAt(int state) {
    return requireNonNull(origins.get().floorEntry(state)).getValue();
  }

  private NavigableMap<Integer, RowOrigins> followRows() {
    Rows loaded = loaded(followed);
    RowOrigins now =
        RowOrigins.atLoad(
            loaded,
            load.lastAppendOnly()
                ? under(history.rows(load.previous()), followed)
                : new Rows(followed));
    NavigableMap<Integer, RowOrigins> all = new TreeMap<>(Map.of(load.state(), now));
    List<Integer> states = moves.get();
    for (int i = 1; i < states.size(); i++) {
      now = now.after(history.difference(states.get(i - 1), states.get(i), followed), loaded);
      all.put(states.get(i), now);
    }
    return all;
  }

  /**
   * The path without the state between deleting rows and adding their new versions, or the reverse.
   */
  private List<Integer> joinTwoStepUpdates() {
    List<Integer> states = new ArrayList<>(List.of(load.state()));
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

  private static boolean rewrites(Difference change, @Nullable String column) {
    return !change.missing().isEmpty()
        && !change.extra().isEmpty()
        && (column == null
            || (change.extra().indexOf(column) >= 0
                && keptColumns(change.missing(), change.extra()).stream()
                    .noneMatch(kept -> kept.isNamed(column))));
  }

  /** For each row that the net change leaves, the last of the steps that wrote it. */
  private static List<Integer> lastWriters(List<Span> steps, Span net) {
    Deque<Integer> writers = new ArrayDeque<>();
    Rows left = net.difference().extra();
    for (Span step : Lists.reverse(steps)) {
      Rows written = common(left, under(step.difference().extra(), left.columns()));
      if (!written.isEmpty()) {
        writers.addFirst(step.after());
        left = minus(left, written);
      }
    }
    return writers.isEmpty() ? List.of(net.after()) : List.copyOf(writers);
  }
}
