package io.lakelab.history;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.lakelab.table.Column;
import io.lakelab.table.Comparison;
import io.lakelab.table.Rows;
import io.lakelab.table.Values;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as multisets. Unless a method says otherwise, both sides have the same columns. */
public final class RowSets {
  private RowSets() {}

  static Rows plus(Rows rows, Rows others) {
    if (others.isEmpty()) {
      return rows;
    }
    Rows all = rows.filter(row -> true);
    others.forEach(all::add);
    return all;
  }

  public static Rows minus(Rows rows, Rows others) {
    return rows.isEmpty() || others.isEmpty()
        ? rows
        : Comparison.TOLERANT.compare(rows, others).missing();
  }

  public static Rows common(Rows rows, Rows others) {
    return others.isEmpty() ? new Rows(rows.columns()) : minus(rows, minus(rows, others));
  }

  /** Every row that equals one of the pool, however often. */
  static Rows among(Rows rows, Rows pool) {
    Rows rest = rows;
    for (Rows found = common(rest, pool); !found.isEmpty(); found = common(rest, found)) {
      rest = minus(rest, found);
    }
    return minus(rows, rest);
  }

  /** One row for each of the keys that it agrees with, in the columns that the keys have. */
  public static Rows matching(Rows rows, Rows keys) {
    if (rows.isEmpty() || keys.isEmpty()) {
      return new Rows(rows.columns());
    }
    Multiset<@Nullable Object> wanted = HashMultiset.create();
    keys.forEach(key -> wanted.add(Values.canonical(key)));
    Iterator<List<@Nullable Object>> ownKeys = under(rows, keys.columns()).iterator();
    return rows.filter(row -> wanted.remove(Values.canonical(ownKeys.next())));
  }

  /** The rows under other columns. One that they lack is NULL. */
  static Rows under(Rows rows, List<Column> columns) {
    if (rows.columns().equals(columns)) {
      return rows;
    }
    List<Integer> positions = columns.stream().map(column -> rows.indexOf(column.name())).toList();
    return rows.map(
        columns, row -> positions.stream().map(i -> i < 0 ? null : row.get(i)).toList());
  }

  /**
   * The columns in which the smaller side's values all recur, as those that an update spared do.
   */
  static List<Column> keptColumns(Rows removed, Rows added) {
    Rows fewer = removed.size() <= added.size() ? removed : added;
    Rows more = removed.size() <= added.size() ? added : removed;
    return added.columns().stream()
        .filter(
            column -> minus(under(fewer, List.of(column)), under(more, List.of(column))).isEmpty())
        .toList();
  }
}
