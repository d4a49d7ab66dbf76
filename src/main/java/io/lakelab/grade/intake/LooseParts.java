package io.lakelab.grade.intake;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Joins the parts of a submission that lie loose in a class, such as kim_register.ipynb and
 * kim_trino.sql, so that neither is graded without the other.
 */
final class LooseParts {
  private LooseParts() {}

  /** The student's name for each path that is one of several parts. */
  static Map<String, String> owners(List<String> asked, Set<String> paths) {
    if (asked.size() < 2) {
      return Map.of();
    }
    List<String> stems = Lists.transform(asked, SubmissionReader::stem);
    Pattern askedStem =
        Pattern.compile(
            stems.stream().map(Pattern::quote).collect(joining("|", "(?i)[ _.-]*(", ")[ _.-]*")));
    Map<String, String> owners = new HashMap<>();
    paths.stream()
        .filter(path -> !path.contains("/") && SubmissionCode.isCode(path))
        .collect(
            Collectors.groupingBy(
                path -> askedStem.matcher(SubmissionReader.stem(path)).replaceFirst("")))
        .forEach(
            (rest, parts) -> {
              if (parts.size() > 1) {
                String name =
                    rest.matches(".*\\pL.*")
                        ? rest
                        : (String.join("+", stems) + " " + rest).strip();
                parts.forEach(part -> owners.put(part, name));
              }
            });
    return owners;
  }
}
