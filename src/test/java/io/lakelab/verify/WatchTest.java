package io.lakelab.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
  @Test
  void anEditRunsItsOwnScenarioAndNoOther(@TempDir Path project) throws Exception {
    Path feature =
        Folders.ordersLab(
                project,
                "Feature: Sums\n"
                    + "  Scenario: One\n"
                    + "    When I run \"SELECT 1\" in Spark\n"
                    + "    Then the result is 1\n"
                    + "  Scenario: Two\n"
                    + "    When I run \"SELECT 2\" in Spark\n"
                    + "    Then the result is 2\n")
            .resolve("orders.feature");
    try (Lakelab.Running watch = Lakelab.in(project).start("verify", "--watch")) {
      watch.awaitOutput("Watching");
      Folders.edit(feature, "result is 2", "result iz 3");
      watch.awaitOutput("There is no such step");
      Folders.edit(feature, "result iz 3", "result is 3");
      watch.awaitOutput("(0 passed, 1 failed)");

      assertThat(watch.output()).containsOnlyOnce("passed  One").contains("expected 3, found 2");
    }
  }
}
