package io.lakelab.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.lakelab.report.TerminalSummary;
import io.lakelab.result.LakelabException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("quick")
class VisibleTextTest {
  static Stream<Arguments> texts() {
    String lead = "x".repeat(200);
    return Stream.of(
        arguments("Test Car", "Test\u00a0Car", "Test Car", "Test<U+00A0>Car"),
        arguments("tea", "te\u200ba", "tea", "te<U+200B>a"),
        arguments("Jos\u00e9", "Jose\u0301", "Jos\u00e9", "Jose<U+0301>"),
        arguments("Ada", "Ad\u0430", "Ada", "Ad<U+0430>"),
        arguments("a b", "a  b", "a b", "a <U+0020>b"),
        arguments("tea", "jam", "tea", "jam"),
        arguments(
            lead + "a",
            lead + "b",
            "..." + lead.substring(176) + "a",
            "..." + lead.substring(176) + "b"));
  }

  @ParameterizedTest
  @MethodSource("texts")
  void aDifferenceCanBeSeen(
      String expected, String found, String shownExpected, String shownFound) {
    assertThat(
            TerminalSummary.describe(
                LakelabException.unmet("", Comparison.EXACT.compare(row(expected), row(found)))
                    .failure()))
        .contains("expected %s, found %s".formatted(shownExpected, shownFound));
  }

  @Test
  void rowsWithoutAComparedColumnAreOnlyCounted() {
    Rows one = row("a").select(List.of());
    Difference difference = Comparison.EXACT.compare(one, new Rows(List.of()));

    assertThat(
            TerminalSummary.describe(
                LakelabException.unmet(difference.summary(), difference).failure()))
        .isEqualTo("expected 1 row, found 0 (1 missing, 0 extra)");
  }

  private static Rows row(String text) {
    Rows rows = new Rows(List.of(new Column("name", "string")));
    rows.add(List.of(text));
    return rows;
  }
}
