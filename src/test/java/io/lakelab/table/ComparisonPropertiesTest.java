package io.lakelab.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;

@Tag("quick")
class ComparisonPropertiesTest {
  private static final String SEED = "406";
  private static final List<Column> COLUMNS =
      List.of(
          new Column("id", "bigint"), new Column("name", "string"), new Column("price", "double"));

  /** Few distinct values, so that duplicates and near misses are common. */
  @Provide
  Arbitrary<List<List<Object>>> tables() {
    return net.jqwik.api.Combinators.combine(
            Arbitraries.longs().between(0, 2).injectNull(0.1),
            Arbitraries.of("", " ", "NULL", "a", "A", "é").injectNull(0.1),
            Arbitraries.of(0.0, 0.1, -1.5, 136.5, 1e300, Double.NaN, Double.POSITIVE_INFINITY)
                .injectNull(0.1))
        .as((id, name, price) -> Arrays.<Object>asList(id, name, price))
        .list()
        .ofMaxSize(12);
  }

  @Property(seed = SEED)
  void theRemainderIsTheMultisetDifference(
      @ForAll("tables") List<List<Object>> left, @ForAll("tables") List<List<Object>> right) {
    for (Comparison comparison : Comparison.values()) {
      Difference difference = comparison.compare(rows(left), rows(right));
      assertThat(HashMultiset.create(difference.missing()))
          .isEqualTo(Multisets.difference(HashMultiset.create(left), HashMultiset.create(right)));
      assertThat(HashMultiset.create(difference.extra()))
          .isEqualTo(Multisets.difference(HashMultiset.create(right), HashMultiset.create(left)));
      assertThat(difference.mismatch().lines().isEmpty()).isEqualTo(difference.isEmpty());
    }
  }

  @Property(seed = SEED)
  void theOrderOfRowsAndColumnsCountsOnlyWhenAskedFor(
      @ForAll("tables") List<List<Object>> table, @ForAll long shuffle) {
    List<List<Object>> shuffled = new ArrayList<>(table);
    Collections.shuffle(shuffled, new Random(shuffle));
    assertThat(
            Comparison.EXACT
                .compare(rows(table), rows(shuffled).select(List.of(2, 0, 1)))
                .isEmpty())
        .isTrue();
    assertThat(Comparison.EXACT.compareInOrder(rows(table), rows(shuffled)).isEmpty())
        .isEqualTo(table.equals(shuffled));
  }

  @Property(seed = SEED)
  void onlyAnExpectationForgivesRounding(@ForAll("tables") List<List<Object>> table) {
    boolean moves =
        table.stream()
            .anyMatch(
                row -> row.get(2) instanceof Double price && Double.isFinite(price) && price != 0);
    assertThat(Comparison.TOLERANT.compare(rows(table), scaled(table, 1 + 1e-12)).isEmpty())
        .isTrue();
    assertThat(Comparison.EXACT.compare(rows(table), scaled(table, 1 + 1e-12)).isEmpty())
        .isEqualTo(!moves);
    assertThat(Comparison.TOLERANT.compare(rows(table), scaled(table, 1 + 1e-8)).isEmpty())
        .isEqualTo(!moves);
  }

  @Property(seed = SEED)
  void whatIsPrintedCanBeWrittenBack(@ForAll("tables") List<List<Object>> table) {
    LiteralRows written =
        new LiteralRows(
            List.of("ID", "Name", "price"),
            table.stream().map(row -> row.stream().map(Values::print).toList()).toList());
    assertThat(
            Comparison.EXACT.compareInOrder(written.typedLike(rows(table)), rows(table)).isEmpty())
        .isTrue();
  }

  private static Rows scaled(List<List<Object>> table, double factor) {
    return rows(table)
        .map(
            COLUMNS,
            row ->
                Arrays.asList(
                    row.get(0),
                    row.get(1),
                    row.get(2) instanceof Double price ? (Object) (price * factor) : null));
  }

  private static Rows rows(List<List<Object>> table) {
    Rows rows = new Rows(COLUMNS);
    table.forEach(rows::add);
    return rows;
  }
}
