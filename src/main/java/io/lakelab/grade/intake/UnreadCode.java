package io.lakelab.grade.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

  private static final Pattern TEXT = Pattern.compile("(?i).*(\\.te?xt|text\\.html)|(.*/)?[^.]*");
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?i)\\b(UPDATE\\s+\\S+\\s+SET|(INSERT|MERGE)\\s+INTO|DELETE\\s+FROM|(CREATE|REPLACE|ALTER)\\s+TABLE)\\b|\\.writeTo\\(");

  /** What some tool would run, in a file that does not show which tool that is. */
  private static final Map<String, Pattern> FORMS =
      ImmutableMap.of(
          "Databricks cells", Pattern.compile("(?m)^(#|--) MAGIC %(?!md)"),
          "commented-out magics",
              Pattern.compile(
                  "(?m)^\\s*#\\s*(%%(?!md\\b|markdown\\b)[a-z]|(\\w+ ="
                      + " )?%(sql|sparksql|trino|run|time)\\b)"));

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
   * @param folder where the running code is, and finds its modules: empty, or ending in a slash
   */
  static List<String> files(
      Map<String, Path> all, Map<String, String> others, String running, String folder) {
    Set<String> used = new HashSet<>();
    Deque<String> users = new ArrayDeque<>(List.of(running));
    while (!users.isEmpty()) {
      String user = users.remove();
      others.forEach(
          (name, text) -> {
            if (!used.contains(name) && uses(user, name, folder)) {
              used.add(name);
              users.add(text);
            }
          });
    }
    return all.keySet().stream()
        .filter(
            name ->
                others.containsKey(name)
                    ? !used.contains(name) && !others.get(name).isBlank()
                    : !SubmissionCode.isCode(name)
                        && (OTHER_LANGUAGES.matcher(name).matches()
                            || (holdsStatements(name, requireNonNull(all.get(name)))
                                && !uses(running, name, folder))))
        .toList();
  }

  /** Whether a text file, or an LMS's text box, holds statements that change a table. */
  private static boolean holdsStatements(String name, Path file) {
    try {
      return TEXT.matcher(name).matches()
          && STATEMENT.matcher(new String(Files.readAllBytes(file), UTF_8)).find();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Whether code imports a file as a module, or has its name as a value, as it would to open it.
   */
  private static boolean uses(String code, String file, String folder) {
    String name = file.replaceFirst("^.*/", "");
    String module =
        file.substring(file.startsWith(folder) ? folder.length() : 0)
            .replaceFirst("\\.py$", "")
            .replace('/', '.');
    int dot = module.lastIndexOf('.');
    String asModule =
        "|^\\s*(from\\s+\\.?%1$s\\s|import\\s+([^#\\n]*,\\s*)?%1$s\\b|from\\s+\\.?%2$s\\s+import\\s[^#\\n]*\\b%3$s\\b)"
            .formatted(
                Pattern.quote(module),
                Pattern.quote(module.substring(0, Math.max(0, dot))),
                Pattern.quote(module.substring(dot + 1)));

    return Pattern.compile(
            "(?m)^[^#\\n]*[(=,\\[/]\\s*[rf]?['\"]([^'\"\\s]*/)?"
                + Pattern.quote(name)
                + "['\"]"
                + (name.endsWith(".py") ? asModule : ""))
        .matcher(code)
        .find();
  }
}
