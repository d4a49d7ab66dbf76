package io.lakelab.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("quick")
class ComparisonTest {
  static Stream<Arguments> cells() {
    return Stream.of(
        arguments("decimal(4,0)", "3504.0", new BigDecimal("3504"), true),
        arguments("decimal(4,0)", "3504.4", new BigDecimal("3504"), false),
        arguments("int", "136.5", 136L, false),
        arguments("bigint", "10000000001", 10_000_000_000L, false),
        arguments("double", "0.3", 0.1 + 0.2, true),
        arguments("double", "136.6", 136.5, false),
        arguments("double", "NULL", Double.NaN, false),
        arguments("float", "0.1", 0.1f, true),
        arguments("float", "0.100000005", 0.1f, false),
        arguments("string", "", null, false),
        arguments("string", "NULL", "NULL", false),
        arguments("string", "'NULL'", "NULL", true),
        arguments("string", "7", "007", false),
        arguments(
            "timestamp", "2024-03-10 02:30:00+01:00", Instant.parse("2024-03-10T01:30:00Z"), true),
        arguments("timestamp", "2024-03-10 02:30:00", Instant.parse("2024-03-10T01:30:00Z"), false),
        arguments(
            "timestamp_ntz", "2024-03-10T02:30", LocalDateTime.parse("2024-03-10T02:30"), true),
        arguments("date", "2023-02-30", LocalDate.parse("2023-02-28"), false),
        arguments("array<int>", "[1, NULL]", Arrays.asList(1L, null), true));
  }

  @ParameterizedTest
  @MethodSource("cells")
  void aWrittenCellIsNeverCastToFit(String type, String written, Object value, boolean matches) {
    Rows actual = single(type, value);
    assertThat(
            Comparison.TOLERANT
                .compare(
                    LiteralRows.of(List.of(List.of("c"), List.of(written))).typedLike(actual),
                    LiteralRows.writable(actual))
                .isEmpty())
        .isEqualTo(matches);
  }

  @Test
  void valuesThatPrintAlikeShowTheirTypes() {
    Mismatch mismatch =
        Comparison.EXACT.compare(single("int", 130L), single("string", "130")).mismatch();
    assertThat(mismatch.lines().get(0).cells())
        .containsExactly(new Mismatch.Cell("130 (string)", "130 (int)"));
  }

  @Test
  void emptyTablesWithOtherColumnsDiffer() {
    Difference difference =
        Comparison.EXACT.compare(
            new Rows(List.of(new Column("a", "int"))), new Rows(List.of(new Column("b", "int"))));
    assertThat(difference.isEmpty()).isFalse();
    assertThat(difference.summary()).isEqualTo("expected the columns [a], found [b]");
  }

  @Test
  void totalsAreExactBeyondWhatFitsInMemory() {
    List<Column> columns = List.of(new Column("id", "bigint"), new Column("price", "double"));
    Rows expected = new Rows(columns);
    Rows actual = new Rows(columns);
    for (long id = 0; id < 200_000; id++) {
      expected.add(List.of(id, id * 1.05));
      actual.add(
          List.of(id, id % 1000 == 7 ? -1.0 : Math.nextUp(id * 1.05) * Math.signum((double) id)));
    }
    Difference difference = Comparison.TOLERANT.compare(expected, actual);
    assertThat(difference.summary()).isEqualTo("200 of 200000 rows differ");
    assertThat(difference.mismatch().lines())
        .hasSize(20)
        .allMatch(line -> line.kind() == Mismatch.Kind.CHANGED);
    assertThat(difference.mismatch().more()).isEqualTo(180);
  }

  private static Rows single(String type, Object value) {
    Rows rows = new Rows(List.of(new Column("c", type)));
    rows.add(Arrays.asList(value));
    return rows;
  }
}
