package io.lakelab.table;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a comparison.
 *
 * @param missing the expected rows that were not found
 * @param extra the rows that were found and not expected
 */
public record Difference(
    Comparison comparison, Rows expected, Rows actual, Rows missing, Rows extra) {
  private static final int MOST_ROWS_PAIRED = 500;
  private static final int MOST_LINES = 20;

  public boolean isEmpty() {
    return hasSameColumns() && missing.isEmpty() && extra.isEmpty();
  }

  public boolean hasSameColumns() {
    return expected.columns().size() == actual.columns().size()
        && IntStream.range(0, expected.columns().size())
            .allMatch(i -> expected.columns().get(i).isNamed(actual.columns().get(i).name()));
  }

  /** For a check that allows extra rows: only those that show what became of a missing one. */
  public Difference withoutExtra() {
    Rows partners = new Rows(extra.columns());
    for (List<@Nullable Object> row : missing.first(MOST_LINES)) {
      likest(row, Iterables.limit(extra, MOST_ROWS_PAIRED * MOST_LINES))
          .filter(other -> likeness(row, other) > 0)
          .ifPresent(partners::add);
    }
    return withRemainder(missing, partners);
  }

  public Difference withRemainder(Rows otherMissing, Rows otherExtra) {
    return new Difference(comparison, expected, actual, otherMissing, otherExtra);
  }

  public Difference between(Rows otherExpected, Rows otherActual) {
    return new Difference(comparison, otherExpected, otherActual, missing, extra);
  }

  /** The totals in a sentence. */
  public String summary() {
    if (!hasSameColumns()) {
      return VisibleText.visible(
          "expected the columns %s, found %s".formatted(expected.names(), actual.names()));
    }
    if (missing.size() == extra.size()) {
      return "%d of %s %s"
          .formatted(
              missing.size(), rows(expected.size()), missing.size() == 1 ? "differs" : "differ");
    }
    return "expected %s, found %d (%d missing, %d extra)"
        .formatted(rows(expected.size()), actual.size(), missing.size(), extra.size());
  }

  /** Pairs the first rows of the remainder by likeness, to show which cells changed. */
  public Mismatch mismatch() {
    return mismatch(this::likest);
  }

  /**
   * The same, but by the first column that tells the expected rows apart, if there is one. It is
   * shown first.
   */
  public Mismatch mismatchByKey() {
    int width = hasSameColumns() ? expected.columns().size() : 0;
    int key = IntStream.range(0, width).filter(this::isKey).findFirst().orElse(-1);
    if (key < 0 || width == 1 || expected.size() == 1) {
      return mismatch();
    }
    List<Integer> order =
        IntStream.concat(IntStream.of(key), IntStream.range(0, width).filter(i -> i != key))
            .boxed()
            .toList();
    Set<@Nullable Object> shown = new HashSet<>();
    missing.first(MOST_LINES).forEach(row -> shown.add(Values.canonical(row.get(key))));
    Rows partners = extra.filter(row -> shown.contains(Values.canonical(row.get(key))));
    extra.filter(row -> !shown.contains(Values.canonical(row.get(key)))).forEach(partners::add);
    return new Difference(
            comparison,
            expected.select(order),
            actual.select(order),
            missing.select(order),
            partners.select(order))
        .mismatch(
            (row, others) ->
                others.stream().filter(other -> areAlike(row.get(0), other.get(0))).findFirst());
  }

  private boolean isKey(int column) {
    Set<@Nullable Object> seen = new HashSet<>();
    return !expected.columns().get(column).isFloating()
        && Streams.stream(expected).allMatch(row -> seen.add(Values.canonical(row.get(column))));
  }

  private Mismatch mismatch(
      BiFunction<
              List<@Nullable Object>,
              List<List<@Nullable Object>>,
              Optional<List<@Nullable Object>>>
          partnerOf) {
    if (!hasSameColumns() || expected.columns().isEmpty()) {
      return new Mismatch(List.of(), List.of(), 0);
    }
    List<List<@Nullable Object>> unpaired = extra.first(MOST_ROWS_PAIRED);
    List<Mismatch.Line> lines = new ArrayList<>();
    long pairs = 0;
    for (List<@Nullable Object> row : missing.first(MOST_LINES)) {
      Optional<List<@Nullable Object>> partner = partnerOf.apply(row, unpaired);
      if (partner.isPresent()) {
        unpaired.remove(partner.get());
        lines.add(changed(row, partner.get()));
        pairs++;
      } else {
        lines.add(whole(Mismatch.Kind.MISSING, row));
      }
    }
    unpaired.stream()
        .limit(MOST_LINES - lines.size())
        .forEach(row -> lines.add(whole(Mismatch.Kind.EXTRA, row)));
    long total =
        missing.size() <= MOST_LINES
            ? missing.size() + extra.size() - pairs
            : Math.max(missing.size(), extra.size());
    return new Mismatch(expected.names(), List.copyOf(lines), total - lines.size());
  }

  /** Whether two rows with this many cells in common pass for two versions of one row. */
  public static boolean areMostlyAlike(long common, int cells) {
    return 2 * common >= cells;
  }

  /** The candidate with the most cells in common, if they are at least half. */
  private Optional<List<@Nullable Object>> likest(
      List<@Nullable Object> row, Iterable<List<@Nullable Object>> candidates) {
    return Streams.stream(candidates)
        .map(other -> Map.entry(other, likeness(row, other)))
        .max(Map.Entry.comparingByValue())
        .filter(best -> row.size() == 1 || areMostlyAlike(best.getValue(), row.size()))
        .map(Map.Entry::getKey);
  }

  private long likeness(List<@Nullable Object> left, List<@Nullable Object> right) {
    return IntStream.range(0, left.size()).filter(i -> areAlike(left.get(i), right.get(i))).count();
  }

  /** Values of different types are alike if they print alike. */
  private boolean areAlike(@Nullable Object left, @Nullable Object right) {
    return comparison.agree(left, right)
        || (left != null
            && right != null
            && left.getClass() != right.getClass()
            && Values.print(left).equals(Values.print(right)));
  }

  private Mismatch.Line changed(List<@Nullable Object> left, List<@Nullable Object> right) {
    return new Mismatch.Line(
        Mismatch.Kind.CHANGED,
        IntStream.range(0, left.size()).mapToObj(i -> cell(i, left.get(i), right.get(i))).toList());
  }

  private Mismatch.Cell cell(int column, @Nullable Object wanted, @Nullable Object found) {
    String wantedText = Values.print(wanted);
    String foundText = Values.print(found);
    if (comparison.agree(wanted, found)) {
      return new Mismatch.Cell(VisibleText.visible(foundText), null);
    }
    if (wantedText.equals(foundText)) {
      return new Mismatch.Cell(
          foundText + " (" + typeOf(found, actual, column) + ")",
          wantedText + " (" + typeOf(wanted, expected, column) + ")");
    }
    return wanted instanceof Number || found instanceof Number
        ? new Mismatch.Cell(VisibleText.visible(foundText), VisibleText.visible(wantedText))
        : new Mismatch.Cell(
            VisibleText.against(foundText, wantedText), VisibleText.against(wantedText, foundText));
  }

  private static String typeOf(@Nullable Object value, Rows rows, int column) {
    return value instanceof String ? "string" : rows.columns().get(column).type();
  }

  private static Mismatch.Line whole(Mismatch.Kind kind, List<@Nullable Object> row) {
    return new Mismatch.Line(
        kind,
        row.stream()
            .map(value -> new Mismatch.Cell(VisibleText.visible(Values.print(value)), null))
            .toList());
  }

  private static String rows(long count) {
    return count == 1 ? "1 row" : count + " rows";
  }
}
