package io.lakelab.init.hidden;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Finds the columns whose values are the same things, within a file and across files. */
final class JoinKeys {
  private JoinKeys() {}

  /**
   * Each group of columns that hold one kind of key. A group too many does no harm, and one too few
   * breaks a join.
   */
  static List<List<DataColumn>> among(List<DataColumn> fields, String solution) {
    List<List<DataColumn>> groups = new ArrayList<>();
    for (DataColumn field : fields) {
      List<DataColumn> group = new ArrayList<>(List.of(field));
      for (Iterator<List<DataColumn>> others = groups.iterator(); others.hasNext(); ) {
        List<DataColumn> other = others.next();
        if (other.stream().anyMatch(member -> areJoined(field, member, solution))) {
          group.addAll(other);
          others.remove();
        }
      }
      groups.add(group);
    }
    return groups.stream()
        .filter(group -> group.size() > 1 || group.get(0).isNamedAsKey())
        .toList();
  }

  private static boolean areJoined(DataColumn one, DataColumn other, String solution) {
    int fewer = Math.min(one.values.size(), other.values.size());
    if (one.kind != other.kind || one.kind == DataColumn.Kind.TIME || fewer == 0) {
      return false;
    }
    boolean mayBeKeys =
        one.kind == DataColumn.Kind.TEXT
            ? !one.fileName.equals(other.fileName) || one.isNamedAsKey() || other.isNamedAsKey()
            : refersTo(one, other, solution) || refersTo(other, one, solution);
    return mayBeKeys && 2 * Sets.intersection(one.values, other.values).size() >= fewer;
  }

  /** Any small numbers overlap, so a name or the solution must say that these refer to those. */
  private static boolean refersTo(DataColumn field, DataColumn key, String solution) {
    String equality = "(?is)\\b%s\\b[^=\\n]{0,40}==?[^=\\n]{0,40}\\b%s\\b";
    String own = Pattern.quote(field.name());
    String theirs = Pattern.quote(key.name());
    return (key.isNamedAsKey()
            && (field.isNamedAsKey()
                || (key.fileName + key.name())
                    .toLowerCase(Locale.ROOT)
                    .contains(field.name().toLowerCase(Locale.ROOT))))
        || (!own.equals(theirs)
            && key.identifiesRows()
            && key.isNamedAsKey()
            && Pattern.compile(
                    equality.formatted(own, theirs) + "|" + equality.formatted(theirs, own))
                .matcher(solution)
                .find());
  }
}
