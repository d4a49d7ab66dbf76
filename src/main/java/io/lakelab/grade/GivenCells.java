package io.lakelab.grade;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** All that lakelab has put into gradebooks, by the column and person that it was for. */
record GivenCells(Map<String, Set<String>> values) {
  static GivenCells none() {
    return new GivenCells(new TreeMap<>());
  }

  boolean has(String place, String value) {
    return values.getOrDefault(place, Set.of()).contains(value);
  }

  void add(String place, String value) {
    values.computeIfAbsent(place, key -> new TreeSet<>()).add(value);
  }
}
