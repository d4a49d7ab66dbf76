package io.lakelab.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.environment.Environment;
import io.lakelab.environment.LocalSpark;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.lab.Lab;
import io.lakelab.process.Workspace;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.Jdk;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkEngineTest {
  private static final int LAKES = 30;

  @Test
  void theSessionsOfClosedLakesAreFreed(@TempDir Path logs) throws Exception {
    try (Workspace workspace = Tools.workspace(logs)) {
      List<ProcessHandle> before = ProcessHandle.current().children().toList();
      Environment environment = new EmbeddedEnvironment(workspace);
      for (int i = 0; i < LAKES; i++) {
        try (Lake lake = environment.lend(Lab.blank(), Set.of(Need.SPARK))) {
          lake.spark().run("CREATE NAMESPACE " + lake.namespaceIn(Engine.SPARK));
        }
      }
      ProcessHandle worker =
          ProcessHandle.current()
              .children()
              .filter(child -> !before.contains(child))
              .findFirst()
              .orElseThrow();

      String histogram =
          Tools.run(
              Jdk.find(LocalSpark.JDK, "The test", workspace).home().resolve("bin/jcmd"),
              worker.pid(),
              "GC.class_histogram");

      assertThat(
              Pattern.compile("(\\d+) +\\d+ +org.apache.spark.sql.SparkSession\\s")
                  .matcher(histogram)
                  .results()
                  .map(line -> Integer.parseInt(line.group(1))))
          .singleElement()
          .satisfies(sessions -> assertThat(sessions).isLessThan(LAKES / 2));
    }
  }
}
