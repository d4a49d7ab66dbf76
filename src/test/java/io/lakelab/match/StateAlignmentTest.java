package io.lakelab.match;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("quick")
class StateAlignmentTest {
  @ParameterizedTest
  @CsvSource({
    "abc, abc, 0 1 2",
    "abc, xaxbxc, 1 3 5",
    "abc, ac, 0 -1 1",
    "abc, cab, 1 2 -1",
    "aba, ab, 0 1 -1",
    "ab, '', -1 -1"
  })
  void statesGoToTasksInOrderSoAsToEarnMost(String tasks, String states, String chosen) {
    assertThat(
            Joiner.on(' ')
                .join(
                    StateAlignment.of(
                        tasks.length(),
                        states.length(),
                        (task, state) -> tasks.charAt(task) == states.charAt(state),
                        task -> false)))
        .isEqualTo(chosen);
  }

  @Test
  void oneStateServesTwoTasksOnlyWhereTheyMayShareIt() {
    assertThat(StateAlignment.of(2, 1, (task, state) -> true, task -> true)).containsExactly(0, 0);
    assertThat(StateAlignment.of(2, 1, (task, state) -> true, task -> false))
        .containsOnlyOnce(StateAlignment.NONE);
  }
}
