package io.lakelab.table;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects the rows of each side that have no partner on the other. */
final class UnmatchedRows {
  private final Rows missing;
  private final Rows extra;

  UnmatchedRows(Rows expected, Rows actual) {
    missing = new Rows(expected.columns());
    extra = new Rows(actual.columns());
  }

  Rows missing() {
    return missing;
  }

  Rows extra() {
    return extra;
  }

  void keepUnequal(Rows expected, Rows actual) {
    Multiset<@Nullable Object> unpaired = HashMultiset.create();
    actual.forEach(row -> unpaired.add(Values.canonical(row)));
    for (List<@Nullable Object> row : expected) {
      if (!unpaired.remove(Values.canonical(row))) {
        missing.add(row);
      }
    }
    Iterator<List<@Nullable Object>> rows = actual.iterator();
    while (!unpaired.isEmpty()) {
      List<@Nullable Object> row = rows.next();
      if (unpaired.remove(Values.canonical(row))) {
        extra.add(row);
      }
    }
  }

  /** Pairs rows that differ only by rounding in the floating-point columns, and keeps the rest. */
  void keepDistant(Rows expected, Rows actual, List<Integer> floating) {
    int first = floating.get(0);
    Map<Object, NavigableMap<Double, List<List<@Nullable Object>>>> candidates =
        new LinkedHashMap<>();
    for (List<@Nullable Object> row : actual) {
      candidates
          .computeIfAbsent(exactCells(row, floating), key -> new TreeMap<>())
          .computeIfAbsent(position(row.get(first)), key -> new ArrayList<>())
          .add(row);
    }
    for (List<@Nullable Object> row : expected) {
      if (!removePartner(
          row,
          position(row.get(first)),
          candidates.getOrDefault(exactCells(row, floating), Collections.emptyNavigableMap()))) {
        missing.add(row);
      }
    }
    candidates.values().forEach(group -> group.values().forEach(rows -> rows.forEach(extra::add)));
  }

  /** The cells that must be equal even under a tolerance. */
  static List<@Nullable Object> exactCells(List<@Nullable Object> row, List<Integer> floating) {
    return IntStream.range(0, row.size())
        .filter(i -> !floating.contains(i))
        .mapToObj(i -> Values.canonical(row.get(i)))
        .toList();
  }

  private static boolean removePartner(
      List<@Nullable Object> row,
      double position,
      NavigableMap<Double, List<List<@Nullable Object>>> candidates) {
    double reach = 2 * Values.RELATIVE_TOLERANCE * Math.abs(position);
    for (List<List<@Nullable Object>> nearby :
        candidates.subMap(position - reach, true, position + reach, true).values()) {
      int partner =
          Iterables.indexOf(
              nearby,
              other ->
                  IntStream.range(0, row.size())
                      .allMatch(i -> Values.meets(row.get(i), other.get(i))));
      if (partner >= 0) {
        nearby.remove(partner);
        return true;
      }
    }
    return false;
  }

  /** Where a cell sorts. Everything that is no finite number, and both zeros, share one place. */
  private static double position(@Nullable Object cell) {
    return cell instanceof Number number && Double.isFinite(number.doubleValue())
        ? number.doubleValue() + 0.0
        : 0.0;
  }
}
