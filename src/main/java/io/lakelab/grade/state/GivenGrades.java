package io.lakelab.grade.state;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** All that lakelab has put into gradebooks, by the column and person that it was for. */
public record GivenGrades(Map<String, Set<String>> values) {
  public static GivenGrades none() {
    return new GivenGrades(new TreeMap<>());
  }

  public boolean has(String place, String value) {
    return values.getOrDefault(place, Set.of()).contains(value);
  }

  public void add(String place, String value) {
    values.computeIfAbsent(place, key -> new TreeSet<>()).add(value);
  }
}
