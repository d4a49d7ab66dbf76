package io.lakelab.match;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.program.Output;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("quick")
class AnswerMatchTest {
  private static final AnswerMatch PLAIN = new AnswerMatch(false, BigDecimal.ZERO, Set.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                  a string, n int; x, 1; y, 2 | total bigint, k string; 2, y; 1, x    | Same
                  a string, n int; x, 1; y, 2 | a string, n int; x, 2; y, 1           | Wrong
                  a string, n int; x, 1       | a string, n int; x, 1; x, 1           | Wrong
                  a string, n int; x, 1       | a string; x                           | Unclear
          a string, n int; x, 1       | a string; y                           | Wrong
                  a string; x                 | a string, n int; x, 1                 | Unclear
                  a string; x                 | a string, n int; y, 1                 | Wrong
                  n int; 3                    | n double; 3.0                         | Same
                  n double; 3.4               | n int; 3                              | Wrong
                  n double; 3.333333333       | n decimal(9,2); 3.33                  | Same
                  n double; 3.333333333       | n decimal(9,2); 3.34                  | Wrong
                  n double; 3.333333333       | n decimal(9,1); 3.3                   | Wrong
                  n int; NULL                 | n int; 0                              | Wrong
                  d date; 2026-03-08          | d timestamp_ntz; 2026-03-08 00:00:00  | Same
                  d date; 2026-03-08          | d string; 2026-03-08                  | Same
                  a int, b int; 1, 2          | cell int; 1; 2                        | Same
                  a int; 1                    | a int                                 | Wrong
          """)
  void valuesCountAndNamesDoNot(String expected, String given, String outcome) {
    assertThat(PLAIN.best(shown(expected), List.of(shown(given))).getClass().getSimpleName())
        .isEqualTo(outcome);
  }

  @Test
  void theTopOfAnOrderNeedsThatOrderButTiesMaySwap() {
    Output.Answer top =
        answer("a string, n int; x, 9; y, 5; z, 5", Output.Answer.Source.SHOWN, true);
    assertThat(PLAIN.best(top, List.of(shown("a string, n int; x, 9; z, 5; y, 5"))))
        .isInstanceOf(AnswerMatch.Same.class);
    assertThat(PLAIN.best(top, List.of(shown("a string, n int; y, 5; z, 5; x, 9"))))
        .isInstanceOf(AnswerMatch.Wrong.class);
  }

  @Test
  void aToleranceHoldsUpToItsEdge() {
    AnswerMatch within = new AnswerMatch(false, new BigDecimal("0.5"), Set.of());
    assertThat(within.best(shown("n double; 3"), List.of(shown("n double; 3.5"))))
        .isInstanceOf(AnswerMatch.Same.class);
    assertThat(within.best(shown("n double; 3"), List.of(shown("n double; 3.51"))))
        .isInstanceOf(AnswerMatch.Wrong.class);
  }

  @Test
  void aRightResultBeforeAWrongOneIsForAPerson() {
    assertThat(
            PLAIN.best(
                shown("n int; 2"),
                List.of(shown("n int; 1"), shown("n int; 2"), shown("n int; 3"))))
        .isInstanceOf(AnswerMatch.Unclear.class);
  }

  @ParameterizedTest
  @CsvSource({
    "Removed: 2, Same",
    "2 orders were removed., Same",
    "Q3 removed: 2, Same",
    "Removed: 12, Wrong",
    "Removed: 2.5, Wrong",
    "1 2 3, Unclear"
  })
  void printedTextIsRightOnlyIfItNamesTheValue(String text, String outcome) {
    Output.Answer printed = answer("text string; " + text, Output.Answer.Source.PRINTED, false);
    assertThat(PLAIN.best(shown("n int; 2"), List.of(printed)).getClass().getSimpleName())
        .isEqualTo(outcome);
  }

  private static Output.Answer shown(String rows) {
    return answer(rows, Output.Answer.Source.SHOWN, false);
  }

  private static Output.Answer answer(String rows, Output.Answer.Source source, boolean isTop) {
    return new Output.Answer(
        "Q1",
        source,
        Tables.of(rows),
        Integer.MAX_VALUE,
        false,
        true,
        isTop,
        false,
        isTop ? List.of(1) : List.of(),
        "");
  }
}
