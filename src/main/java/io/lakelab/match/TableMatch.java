package io.lakelab.match;

import com.google.common.collect.Collections2;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Compares two states of a table. Columns go by name, in any order.
 *
 * @param ignored the columns, in lower case, whose values do not count
 */
public record TableMatch(Set<String> ignored) {
  /**
   * The position in the student's rows of each of the solution's columns, or -1. Where each side
   * has as many names that the other lacks, those are taken for misspellings, in order.
   *
   * @param known all the names that the solution's table ever has, in lower case
   */
  public static List<Integer> positions(Rows expected, Rows actual, Set<String> known) {
    List<Integer> positions = new ArrayList<>(Lists.transform(expected.names(), actual::indexOf));
    List<Integer> strange =
        IntStream.range(0, actual.columns().size())
            .filter(i -> !positions.contains(i) && !known.contains(lower(actual.names().get(i))))
            .boxed()
            .toList();
    if (strange.size() == Collections.frequency(positions, -1)) {
      strange.forEach(position -> positions.set(positions.indexOf(-1), position));
    }
    return positions;
  }

  /** The difference in values. The student's further columns, and the types, play no part. */
  public Difference compare(Rows expected, Rows actual, Set<String> known) {
    List<Integer> positions = positions(expected, actual, known);
    List<Integer> counted =
        IntStream.range(0, positions.size())
            .filter(i -> !ignored.contains(lower(expected.names().get(i))))
            .boxed()
            .toList();
    if (counted.stream().anyMatch(i -> positions.get(i) < 0)) {
      return new Difference(Comparison.TOLERANT, expected, actual, expected, actual);
    }
    Rows wanted = expected.select(counted);
    Rows found = actual.select(counted.stream().map(positions::get).toList());
    return values(wanted, found);
  }

  public TableMatch ignoring(Collection<String> more) {
    return new TableMatch(
        Sets.union(ignored, Set.copyOf(Collections2.transform(more, TableMatch::lower))));
  }

  /** Column by column, whatever their names. */
  static Difference values(Rows expected, Rows actual) {
    Rows named =
        actual.names().equals(expected.names()) ? actual : actual.renamed(expected.names());
    return Comparison.TOLERANT.compare(
        TypeKinds.like(expected, named), TypeKinds.like(named, expected));
  }

  public static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
