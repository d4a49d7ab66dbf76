package io.lakelab.init.hidden;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import io.lakelab.init.hidden.DataFile.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Other data of the same make. It leaves some keys out, with every row that refers to them, and
 * gives the rest other keys in the same order. It may also deal a column's values out anew. So it
 * adds no tie, NULL or dangling reference.
 */
public final class HiddenDataGenerator {
  private static final Pattern LITERAL =
      Pattern.compile("'([^'\\n]*)'|\"([^\"\\n]*)\"|\\b(\\d+(?:\\.\\d+)?)\\b");
  private static final int MOST_CATEGORIES = 100;

  private final Map<String, DataFile> files;
  private final List<DataColumn> fields = new ArrayList<>();
  private final List<List<DataColumn>> keys;
  private final Set<String> named = new HashSet<>();

  /**
   * One way to make the data.
   *
   * @param values the seed by which numbers and texts are dealt out anew, if they are
   * @param stuck values in results that have stayed the same, whose categories are dealt too unless
   *     the solution names one
   */
  public record Seeds(long rows, OptionalLong values, Set<String> stuck) {}

  public HiddenDataGenerator(Map<String, DataFile> files, String solution) {
    this.files = files;
    files.forEach(
        (name, file) ->
            IntStream.range(0, file.names().size())
                .forEach(i -> fields.add(new DataColumn(name, file, i))));
    this.keys = JoinKeys.among(fields, solution);
    // A statement in a Python string has literals of its own.
    for (String text : List.of(solution, solution.replace('"', ' '))) {
      LITERAL
          .matcher(text)
          .results()
          .forEach(literal -> named.add(DataColumn.plain(literal.group().replace("'", ""))));
    }
  }

  /** Each file's rows. */
  public Map<String, List<Row>> make(Seeds seeds) {
    Random random = new Random(seeds.rows());
    Map<String, List<Row>> kept = keptRows(random);
    Map<DataColumn, Map<String, String>> replacements = new HashMap<>();
    keys.forEach(
        key -> {
          Map<String, String> others = otherKeys(key, kept, random);
          key.forEach(field -> replacements.put(field, others));
        });
    seeds.values().ifPresent(seed -> deal(new Random(seed), seeds.stuck(), replacements));

    kept.forEach(
        (name, rows) -> {
          List<DataColumn> own = fieldsOf(name);
          rows.replaceAll(row -> replaced(row, own, replacements));
        });
    return kept;
  }

  /** Columns that are joined, or have one name, are dealt alike. */
  private void deal(
      Random dealer, Set<String> stuck, Map<DataColumn, Map<String, String>> replacements) {
    List<DataColumn> unjoined =
        fields.stream().filter(field -> !replacements.containsKey(field)).toList();
    for (Collection<DataColumn> alike :
        Iterables.concat(keys, Multimaps.index(unjoined, DataColumn::name).asMap().values())) {
      if (alike.stream()
          .allMatch(
              field ->
                  field.mayBeDealt()
                      || (field.isCategory()
                          && Collections.disjoint(named, field.values)
                          && stuck.stream()
                              .map(DataColumn::plain)
                              .anyMatch(field.values::contains)))) {
        Map<String, String> others = dealt(alike, dealer);
        alike.forEach(field -> replacements.put(field, others));
      }
    }
  }

  private Map<String, List<Row>> keptRows(Random random) {
    Map<String, Set<Row>> spared = Maps.toMap(files.keySet(), name -> sparedRows(name, random));
    int widest =
        files.keySet().stream()
            .mapToInt(
                name ->
                    (int)
                        keys.stream()
                            .flatMap(List::stream)
                            .filter(field -> field.fileName.equals(name))
                            .count())
            .max()
            .orElse(1);
    double share = random.nextDouble(0.25, 0.6);
    double chance = 1 - Math.pow(1 - share, 1.0 / Math.max(1, widest));
    Map<DataColumn, Set<String>> leftOut = new HashMap<>();
    for (List<DataColumn> key : keys) {
      Set<String> values = valuesOf(key);
      values.removeIf(value -> random.nextDouble() >= chance);
      key.forEach(
          field -> {
            requireNonNull(spared.get(field.fileName))
                .forEach(row -> values.remove(field.valueIn(row)));
            leftOut.put(field, values);
          });
    }
    Map<String, List<Row>> kept = new LinkedHashMap<>();
    files.forEach(
        (name, file) -> {
          int salt = random.nextInt();
          boolean hasKey =
              fieldsOf(name).stream()
                  .anyMatch(field -> leftOut.containsKey(field) && !field.isCategory());
          // Rows that are alike go together, so that duplicates stay duplicates.
          Set<List<String>> own =
              requireNonNull(spared.get(name)).stream().map(Row::cells).collect(Collectors.toSet());
          kept.put(
              name,
              new ArrayList<>(
                  file.rows().stream()
                      .filter(
                          row ->
                              hasKey
                                  || own.contains(row.cells())
                                  || new SplittableRandom(row.cells().hashCode() ^ salt)
                                          .nextDouble()
                                      >= share)
                      .toList()));
        });
    while (leaveOut(kept, leftOut)) {
      leftOut.forEach(
          (field, values) ->
              values.addAll(
                  field.identifiesRows()
                      ? Sets.difference(field.values, valuesIn(field, kept))
                      : Set.of()));
    }
    return kept;
  }

  /** Removes the rows that refer to what is left out, and says whether there were any. */
  private static boolean leaveOut(
      Map<String, List<Row>> kept, Map<DataColumn, Set<String>> leftOut) {
    return leftOut.entrySet().stream()
            .filter(
                key ->
                    requireNonNull(kept.get(key.getKey().fileName))
                        .removeIf(row -> key.getValue().contains(key.getKey().valueIn(row))))
            .count()
        > 0;
  }

  /**
   * A row for each category, NULL and value that the solution names, and one that is there twice.
   */
  private Set<Row> sparedRows(String name, Random random) {
    List<Row> rows = new ArrayList<>(requireNonNull(files.get(name)).rows());
    Collections.shuffle(rows, random);
    Set<Row> spared = new HashSet<>(rows.subList(0, Math.min(1, rows.size())));
    Set<List<String>> seen = new HashSet<>();
    rows.stream().filter(row -> !seen.add(row.cells())).findFirst().ifPresent(spared::add);
    for (DataColumn field : fieldsOf(name)) {
      Set<String> wanted =
          new HashSet<>(
              field.isCategory() && field.values.size() <= MOST_CATEGORIES
                  ? field.values
                  : Sets.intersection(named, field.values));
      wanted.add("");
      spared.forEach(row -> wanted.remove(field.valueIn(row)));
      rows.stream().filter(row -> wanted.remove(field.valueIn(row))).forEach(spared::add);
    }
    return spared;
  }

  /**
   * The kept keys, moved onto others of the first set in the same order. Those that the solution
   * names stay.
   */
  private Map<String, String> otherKeys(
      List<DataColumn> key, Map<String, List<Row>> kept, Random random) {
    Map<String, String> spellings = spellings(key);
    Map<String, String> others = new HashMap<>();
    if (key.stream().noneMatch(DataColumn::isNamedAsKey)
        || spellings.size() < valuesOf(key).size()) {
      return others;
    }
    Set<String> used =
        key.stream().flatMap(field -> valuesIn(field, kept).stream()).collect(Collectors.toSet());
    Deque<String> stretch = new ArrayDeque<>();
    List<String> ordered =
        spellings.keySet().stream()
            .sorted(
                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
            .toList();
    for (int i = 0; i < ordered.size(); i++) {
      if (!named.contains(ordered.get(i))) {
        stretch.add(ordered.get(i));
      }
      if (named.contains(ordered.get(i)) || i == ordered.size() - 1) {
        Deque<String> moving =
            stretch.stream()
                .filter(used::contains)
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!moving.isEmpty()) {
          boolean taken = random.nextInt(stretch.size()) < moving.size();
          String place = stretch.remove();
          if (taken) {
            others.put(moving.remove(), spellings.get(place));
          }
        }
        stretch.clear();
      }
    }
    return others;
  }

  /** Each value in the place of another, and equal values still equal. */
  private Map<String, String> dealt(Collection<DataColumn> alike, Random random) {
    Map<String, String> spellings =
        new TreeMap<>(Maps.filterKeys(spellings(alike), value -> !named.contains(value)));
    List<String> shuffled = new ArrayList<>(spellings.values());
    Collections.shuffle(shuffled, random);
    Iterator<String> next = shuffled.iterator();
    spellings.replaceAll((value, spelling) -> next.next());
    return spellings;
  }

  /** How each value is written, but for those that are written in several ways. */
  private static Map<String, String> spellings(Collection<DataColumn> columns) {
    Map<String, String> spellings = new HashMap<>();
    Set<String> several = new HashSet<>(Set.of(""));
    for (DataColumn field : columns) {
      for (Row row : field.file.rows()) {
        String value = field.valueIn(row);
        if (!value.isEmpty()
            && !spellings
                .computeIfAbsent(value, any -> DataColumn.bare(row.cells().get(field.position)))
                .equals(DataColumn.bare(row.cells().get(field.position)))) {
          several.add(value);
        }
      }
    }
    spellings
        .keySet()
        .removeIf(value -> several.contains(value) || !value.matches("[^\",;|\\p{Cntrl}]+"));
    return spellings;
  }

  private static Row replaced(
      Row row, List<DataColumn> fields, Map<DataColumn, Map<String, String>> replacements) {
    List<String> cells = new ArrayList<>(row.cells());
    for (DataColumn field : fields) {
      String other = replacements.getOrDefault(field, Map.of()).get(field.valueIn(row));
      if (other != null) {
        String cell = cells.get(field.position);
        cells.set(
            field.position,
            cell.equals(DataColumn.bare(cell))
                ? other
                : cell.replace(DataColumn.bare(cell), other));
      }
    }
    return new Row(row.position(), cells);
  }

  private List<DataColumn> fieldsOf(String name) {
    return fields.stream().filter(field -> field.fileName.equals(name)).toList();
  }

  private static Set<String> valuesOf(List<DataColumn> key) {
    return key.stream()
        .flatMap(field -> field.values.stream())
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static Set<String> valuesIn(DataColumn field, Map<String, List<Row>> kept) {
    return requireNonNull(kept.get(field.fileName)).stream()
        .map(field::valueIn)
        .collect(Collectors.toSet());
  }
}
