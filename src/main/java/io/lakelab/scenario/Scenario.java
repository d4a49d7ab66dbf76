package io.lakelab.scenario;

import io.lakelab.engine.Need;
import io.lakelab.lab.TextFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A scenario that has been checked against the vocabulary, and is ready to run. */
public record Scenario(
    Path file, int line, String feature, String name, List<String> tags, Set<Need> needs) {
  public boolean isRubric() {
    return tags.contains("@rubric");
  }

  public String location() {
    return TextFile.show(file) + ":" + line;
  }
}
