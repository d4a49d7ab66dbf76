package io.lakelab.match;

import io.lakelab.table.Column;
import io.lakelab.table.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Compares the names and types that one task gave a table. A column is charged where it first goes
 * wrong.
 *
 * @param before the solution's table before the task
 * @param ownBefore the student's
 * @param known all the names that the solution's table ever has, in lower case
 * @param wanted those that it has from this task on
 */
public record ColumnMatch(
    Optional<Rows> before, Optional<Rows> ownBefore, Set<String> known, Set<String> wanted) {
  /**
   * The faults, in sentences.
   *
   * @param followed what the solution makes of the student's earlier tables, whose types do as well
   */
  public List<String> faults(Rows expected, Rows followed, Rows actual) {
    List<Integer> positions = TableMatch.positions(expected, actual, known);
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < positions.size(); i++) {
      Column column = expected.columns().get(i);
      if (kindIn(before, column.name()).equals(Optional.of(TypeKinds.of(column)))) {
        continue;
      }
      Column own = positions.get(i) < 0 ? null : actual.columns().get(positions.get(i));
      if (own == null) {
        faults.add("There is no column %s.".formatted(column.name()));
      } else if (!own.isNamed(column.name())) {
        faults.add("The column %s should be called %s.".formatted(own.name(), column.name()));
      } else if (!TypeKinds.of(own).equals(TypeKinds.of(column))
          && !kindIn(Optional.of(followed), column.name()).equals(Optional.of(TypeKinds.of(own)))) {
        faults.add(
            "%s should be %s, and is %s."
                .formatted(column.name(), TypeKinds.of(column), own.type()));
      }
    }
    for (int i = 0; i < actual.columns().size(); i++) {
      String name = actual.names().get(i);
      boolean chargedEarlier =
          kindIn(ownBefore, name).isPresent() && kindIn(before, name).isEmpty();
      if (!positions.contains(i)
          && !wanted.contains(TableMatch.lower(name))
          && !chargedEarlier
          && followed.indexOf(name) < 0) {
        faults.add("The column %s should not be there.".formatted(name));
      }
    }
    return faults;
  }

  private static Optional<String> kindIn(Optional<Rows> table, String name) {
    return table
        .filter(rows -> rows.indexOf(name) >= 0)
        .map(rows -> TypeKinds.of(rows.columns().get(rows.indexOf(name))));
  }
}
