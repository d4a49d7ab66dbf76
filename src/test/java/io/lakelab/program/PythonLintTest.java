package io.lakelab.program;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.process.Workspace;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.Conda;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PythonLintTest {
  private static final String RUNNER = "src/main/resources/io/lakelab/program/lakelab_runner";

  @Test
  void thePythonPassesRuffAndMypy(@TempDir Path logs) throws Exception {
    Tools.require("micromamba");
    try (Workspace workspace = Tools.workspace(logs)) {
      Path programs =
          Conda.install(
                  workspace,
                  "python-lint",
                  List.of("python=3.11", "ruff", "mypy"),
                  "The tests need ruff and mypy.")
              .resolve("bin");
      assertThat(
              Tools.run(programs.resolve("ruff"), "check", RUNNER, "src/test/resources/benchmark"))
          .contains("All checks passed");
      assertThat(
              Tools.run(
                  programs.resolve("ruff"),
                  "format",
                  "--check",
                  RUNNER,
                  "src/test/resources/benchmark"))
          .contains("already formatted");
      assertThat(Tools.run(programs.resolve("mypy"), RUNNER, "src/test/resources/benchmark"))
          .contains("no issues found");
    }
  }
}
