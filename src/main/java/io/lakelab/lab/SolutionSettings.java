package io.lakelab.lab;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What lab.yaml says of a lab whose checks follow its solution.
 *
 * @param unstable the columns of each table or answer that differ from run to run, all in lower
 *     case
 */
public record SolutionSettings(
    Path file, HiddenData hiddenData, Map<String, Set<String>> unstable) {
  /** Among the fixtures. */
  public static final String HIDDEN_FOLDER = "hidden";

  /** Where the second set of data comes from, which says how far it is trusted. */
  public enum HiddenData {
    NONE,
    GENERATED,
    SUPPLIED
  }

  public Set<String> unstableIn(String tableOrAnswer) {
    return unstable.getOrDefault(tableOrAnswer.toLowerCase(Locale.ROOT), Set.of());
  }
}
