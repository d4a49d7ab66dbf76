package io.lakelab.grade.intake;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the code in a submission that is not run, so that none is passed over in silence. */
final class UnreadCode {
  private static final Pattern OTHER_LANGUAGES =
      Pattern.compile(
          "(?i).*\\.(scala|sc|java|r|rmd|qmd|sh|bash|ps1|hql|ddl|pyw|dbc|zpln|rar|7z|tar|tgz|zip|(py|sql|ipynb)\\.\\w+)");

  /** What the tool that wrote a file would run, and Python or Spark takes for something else. */
  private static final Map<String, Pattern> FORMS =
      ImmutableMap.of(
          "Databricks cells",
          Pattern.compile("(?m)^(#|--) MAGIC %(?!md)|^-- COMMAND -+$|^%(sql|python|scala)\\s*$"),
          "Databricks names",
          Pattern.compile("\\b(dbutils\\.|_sqldf\\b|sqlContext\\b|displayHTML\\()"),
          "commented-out magics",
          Pattern.compile(
              "(?m)^\\s*# ?(%%(?!md\\b|markdown\\b)[a-z]|(\\w+ = )?%(sql|sparksql|run|time)\\b)"),
          "options or variables of a SQL magic",
          Pattern.compile(
              "(?m)^.*%(spark)?sql\\b.*(<<|"
                  + " --(?!var\\b|limit\\b)\\w)|%(spark)?sql\\b(?s:.*?)\\{\\{"));

  private UnreadCode() {}

  static List<String> formsIn(String file, String code) {
    return FORMS.entrySet().stream()
        .filter(form -> form.getValue().matcher(code).find())
        .map(form -> "the %s in %s".formatted(form.getKey(), file))
        .toList();
  }

  /**
   * The files of code that the running code does not use either.
   *
   * @param others the text of each Python, notebook or SQL file that is not run
   */
  static List<String> files(Set<String> all, Map<String, String> others, String running) {
    Set<String> used = new HashSet<>();
    Deque<String> users = new ArrayDeque<>(List.of(running));
    while (!users.isEmpty()) {
      String user = users.remove();
      others.forEach(
          (name, text) -> {
            if (!used.contains(name) && uses(user, name)) {
              used.add(name);
              users.add(text);
            }
          });
    }
    return all.stream()
        .filter(
            name ->
                others.containsKey(name)
                    ? !used.contains(name) && !others.get(name).isBlank()
                    : !SubmissionCode.isCode(name) && OTHER_LANGUAGES.matcher(name).matches())
        .toList();
  }

  /** Whether code imports a file as a module, or has its name in quotes, as it would to open it. */
  private static boolean uses(String code, String file) {
    String name = file.replaceFirst("^.*/", "");
    String asModule =
        "|^\\s*(import|from)\\s[^#\\n]*\\b"
            + Pattern.quote(name.replaceFirst("\\.py$", ""))
            + "\\b";
    return Pattern.compile(
            "(?m)^[^#\\n]*['\"/]"
                + Pattern.quote(name)
                + "['\"]"
                + (name.endsWith(".py") ? asModule : ""))
        .matcher(code)
        .find();
  }
}
