package io.lakelab.guard;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.result.LakelabException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Plays the statements of a script, each of which says what must become of it. */
public final class GuardScripts {
  private GuardScripts() {}

  /** A line starts with "runs", with "refused", or with words of the engine's own error. */
  public static void play(Lake lake, Engine engine, String script) throws IOException {
    List<String> surprises = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of("src/test/resources/guard", script + ".txt"))) {
      if (!line.isBlank()) {
        List<String> parts = Splitter.on(" | ").limit(2).trimResults().splitToList(line);
        String outcome =
            outcome(lake, engine, parts.get(1).replace("<bucket>", lake.folder().bucket()));
        if (!outcome.matches("(?s)%1$s(: .*)?|error: .*%1$s.*".formatted(parts.get(0)))) {
          surprises.add(line + " -> " + outcome);
        }
      }
    }
    assertThat(surprises).isEmpty();
  }

  private static String outcome(Lake lake, Engine engine, String sql) {
    try {
      lake.session(engine).run(lake.expandSql(engine, sql));
      return "runs";
    } catch (EngineError error) {
      return "error: " + error.getMessage().replaceAll("runs|refused", "");
    } catch (LakelabException problem) {
      return (problem.getMessage().startsWith("lakelab refused") ? "refused: " : "other: ")
          + problem.getMessage();
    }
  }
}
