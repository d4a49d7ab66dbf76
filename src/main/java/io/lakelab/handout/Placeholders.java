package io.lakelab.handout;

import com.google.common.collect.ImmutableMap;
import io.lakelab.engine.SqlText;
import io.lakelab.lab.HandoutNames;
import io.lakelab.program.CodeError;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The words that a page leaves for its reader to fill in. */
final class Placeholders {
  private static final Pattern ANY =
      Pattern.compile(
          "(?<![\\w>])<[A-Za-z][\\w -]{0,40}>|\\{\\{ *[\\w.]+"
              + " *}}|\\$\\{\\w+}|\\bYOUR[-_][A-Z_-]+|(?i:(?<=AS OF |snapshot_id =>"
              + " ))\\d{15,19}|(?<![\\w.])(\\.\\.\\.|…)(?![\\w.])");

  private static final Pattern PYTHON_TEXT =
      Pattern.compile("(?s:(\"{3}|'{3}).*?\\1)|\".*?\"|'.*?'|#.*");

  private final Map<Pattern, String> known;

  Placeholders(HandoutNames names) {
    known =
        ImmutableMap.of(
            spellings("user(?:[ _-]?name)?|account"),
            names.learner(),
            spellings("bucket"),
            names.bucket(),
            spellings("catalog"),
            names.catalog(),
            spellings("namespace|schema|database"),
            names.namespace());
  }

  /** Fills in those that the lab has a name for. */
  String fill(String text) {
    String filled = text;
    for (Map.Entry<Pattern, String> placeholder : known.entrySet()) {
      filled = placeholder.getKey().matcher(filled).replaceAll(placeholder.getValue());
    }
    return filled;
  }

  /** The placeholder or ellipsis that a failure comes from, if it comes from one. */
  static Optional<String> behind(String code, CodeError error) {
    String said = String.join("\n", error.failure().evidence());
    boolean syntax =
        said.matches(
            "(?s).*(PARSE_SYNTAX_ERROR|ParseException|SyntaxError|mismatched input|ellipsis).*");
    return ANY.matcher(
            syntax && !error.failure().message().startsWith("Python")
                ? error.code() + SqlText.code(code)
                : code)
        .results()
        .map(MatchResult::group)
        .filter(placeholder -> syntax || (placeholder.length() > 3 && said.contains(placeholder)))
        .filter(placeholder -> !onlyIllustrates(placeholder) || isAtFault(placeholder, code, said))
        .findFirst();
  }

  /** A block may pass as a fragment only if its error is at the placeholder, and not a typo's. */
  private static boolean isAtFault(String placeholder, String code, String said) {
    return said.matches("(?s)\\w*(SyntaxError|IndentationError).*")
        ? !placeholder.matches("\\d+")
            && PYTHON_TEXT.matcher(code).replaceAll("").contains(placeholder)
        : said.contains(placeholder) || said.matches("(?s).*('\\.'|ellipsis).*");
  }

  /**
   * Whether it marks a fragment, or a snapshot of the author's own, which was never meant to run.
   */
  static boolean onlyIllustrates(String placeholder) {
    return placeholder.matches("\\.\\.\\.|…|\\d+");
  }

  private static Pattern spellings(String word) {
    String name = "(?:your[ _-])?(?:%s)(?:[ _-]name)?".formatted(word);
    return Pattern.compile(
        "(?i:<%1$s>|\\{\\{ *%1$s *}})|\\bYOUR[_-](?:%2$s)(?:[_-]NAME)?\\b"
            .formatted(name, word.toUpperCase(Locale.ROOT)));
  }
}
