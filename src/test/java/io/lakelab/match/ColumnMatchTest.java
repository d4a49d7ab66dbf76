package io.lakelab.match;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.table.Rows;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("quick")
class ColumnMatchTest {
  private static final Set<String> NAMES = Set.of("id", "price");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          price decimal(38,18), ID bigint      | ''
          id int, price double                 | price should be a decimal, and is double.
          id int, prise decimal(9,2)           | The column prise should be called price.
          id int                               | There is no column price.
          id int, price decimal(9,2), rn int   | The column rn should not be there.
          """)
  void namesAndKindsOfTypeCount(String columns, String fault) {
    Rows expected = Tables.of("id int, price decimal(9,2)");
    ColumnMatch match = new ColumnMatch(Optional.empty(), Optional.empty(), NAMES, NAMES);
    assertThat(String.join(" ", match.faults(expected, expected, Tables.of(columns))))
        .isEqualTo(fault);
  }

  @Test
  void aColumnIsChargedOnlyWhereItFirstGoesWrong() {
    ColumnMatch later =
        new ColumnMatch(
            Optional.of(Tables.of("id int")),
            Optional.of(Tables.of("id string, rn int")),
            NAMES,
            NAMES);
    Rows expected = Tables.of("id int, price double");
    assertThat(later.faults(expected, expected, Tables.of("id string, rn int, price float")))
        .isEmpty();
  }

  @Test
  void aWrongTypeDoesNotMakeTheValuesWrong() {
    TableMatch match = new TableMatch(Set.of());
    Rows expected = Tables.of("id int, price decimal(9,2); 1, 2.50");
    assertThat(
            match.compare(expected, Tables.of("price double, id string; 2.5, 1"), NAMES).isEmpty())
        .isTrue();
    assertThat(match.compare(expected, Tables.of("price int, id int; 2, 1"), NAMES).isEmpty())
        .isFalse();
  }
}
