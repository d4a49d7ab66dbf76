package io.lakelab.table;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one comparison of rows: as multisets, with columns matched by name in any letter case. Large
 * inputs are split by hash into parts that are compared one at a time, so memory stays bounded.
 */
public enum Comparison {
  /** For two engines or two snapshots, which must agree to the last bit. */
  EXACT,
  /** For a written or computed expectation, which floating point may miss by rounding. */
  TOLERANT;

  private static final int ROWS_IN_MEMORY = 50_000;
  private static final int MOST_PARTS = 128;
  private static final int MOST_SPLITS = 2;

  public Difference compare(Rows expected, Rows actual) {
    Optional<Rows> aligned = align(actual, expected.names());
    if (aligned.isEmpty() || expected.columns().size() != actual.columns().size()) {
      return new Difference(this, expected, actual, expected, actual);
    }
    Rows found = aligned.orElseThrow();
    UnmatchedRows remainder = new UnmatchedRows(expected, found);
    inParts(expected, found, Values::canonical, 0, remainder::keepUnequal);
    List<Integer> floating =
        IntStream.range(0, found.columns().size())
            .filter(
                i -> expected.columns().get(i).isFloating() || found.columns().get(i).isFloating())
            .boxed()
            .toList();
    if (this == EXACT || floating.isEmpty()) {
      return new Difference(this, expected, found, remainder.missing(), remainder.extra());
    }
    UnmatchedRows beyondTolerance = new UnmatchedRows(expected, found);
    inParts(
        remainder.missing(),
        remainder.extra(),
        row -> UnmatchedRows.exactCells(row, floating),
        0,
        (left, right) -> beyondTolerance.keepDistant(left, right, floating));
    return new Difference(
        this, expected, found, beyondTolerance.missing(), beyondTolerance.extra());
  }

  /** Compares position by position. */
  public Difference compareInOrder(Rows expected, Rows actual) {
    return compare(expected.numbered(), actual.numbered());
  }

  /** The named columns of the rows in that order, or nothing if one is missing. */
  public static Optional<Rows> align(Rows rows, List<String> names) {
    List<Integer> positions = new ArrayList<>();
    for (String name : names) {
      OptionalInt position =
          IntStream.range(0, rows.columns().size())
              .filter(i -> rows.columns().get(i).isNamed(name) && !positions.contains(i))
              .findFirst();
      if (position.isEmpty()) {
        return Optional.empty();
      }
      positions.add(position.getAsInt());
    }
    return Optional.of(rows.select(positions));
  }

  boolean agree(@Nullable Object expected, @Nullable Object actual) {
    return this == EXACT ? Values.same(expected, actual) : Values.meets(expected, actual);
  }

  /** Hands over the two sides in parts that fit in memory, with equal keys in the same part. */
  private static void inParts(
      Rows left,
      Rows right,
      Function<List<@Nullable Object>, @Nullable Object> key,
      int splits,
      BiConsumer<Rows, Rows> action) {
    long size = left.size() + right.size();
    if (size <= ROWS_IN_MEMORY || splits == MOST_SPLITS) {
      action.accept(left, right);
      return;
    }
    int count = (int) Math.min(MOST_PARTS, 2 * size / ROWS_IN_MEMORY);
    HashFunction hash = Hashing.murmur3_32_fixed(splits);
    ToIntFunction<List<@Nullable Object>> partOf =
        row -> Math.floorMod(hash.hashInt(Objects.hashCode(key.apply(row))).asInt(), count);
    List<Rows> lefts = split(left, count, partOf);
    List<Rows> rights = split(right, count, partOf);
    for (int i = 0; i < count; i++) {
      inParts(lefts.get(i), rights.get(i), key, splits + 1, action);
    }
  }

  private static List<Rows> split(
      Rows rows, int count, ToIntFunction<List<@Nullable Object>> partOf) {
    List<Rows> parts = Stream.generate(() -> new Rows(rows.columns())).limit(count).toList();
    rows.forEach(row -> parts.get(partOf.applyAsInt(row)).add(row));
    return parts;
  }
}
