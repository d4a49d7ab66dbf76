package io.lakelab.init.solution;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("quick")
class PointsTest {
  @ParameterizedTest
  @CsvSource({"10, 1, 0", "25, 1, 3", "10, 2, 4", "1, 3, 7", "0.5, 1, 2", "7, 0, 3", "100, 7, 9"})
  void sharesAddUpAndLayoutGetsAtMostAQuarter(BigDecimal points, int results, int others) {
    List<RubricWriter.Check> checks =
        new ArrayList<>(
            Collections.nCopies(
                results, new RubricWriter.Check("", "", new TaskResults.Item(1, "Q1"))));
    checks.addAll(Collections.nCopies(others, new RubricWriter.Check("", "", null)));
    List<BigDecimal> shares = Points.shares(points, checks);

    assertThat(shares).allMatch(share -> share.signum() > 0);
    assertThat(sum(shares)).isEqualByComparingTo(points);
    assertThat(sum(shares.subList(results, shares.size())))
        .isLessThanOrEqualTo(results == 0 ? points : points.divide(BigDecimal.valueOf(4)));
  }

  private static BigDecimal sum(List<BigDecimal> shares) {
    return shares.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
