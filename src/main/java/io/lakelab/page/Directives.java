package io.lakelab.page;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import io.lakelab.input.ClosestMatch;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the HTML comment before a block says. */
public record Directives(boolean trino, boolean skip, @Nullable String fails, boolean alternative) {
  public static final Directives NONE = new Directives(false, false, null, false);

  private static final List<String> WORDS = List.of("trino", "skip", "fails", "alternative");
  private static final Pattern WORD =
      Pattern.compile("\\G[\\s,]*(\\w+)(?:\\s+\"((?:[^\"\\\\]++|\\\\.)*+)\")?");
  private static final Pattern COMMENT =
      Pattern.compile(
          "(?is)\\s*<!--\\s*(lake[ _-]?lab|lakleab|lakelb|lakelabs)\\b(\\s*:)?(.*?)(-->\\s*)?");
  private static final Pattern STEPS =
      Pattern.compile("(?s)(\\s*(?:gherkin|steps))?\\s*(Given|When|Then|And) .*");

  /** What follows {@code lakelab:} in a comment, if it is one of the kit's. */
  static Optional<String> body(String html) {
    Matcher comment = COMMENT.matcher(html);
    if (!comment.matches()) {
      return Optional.empty();
    }
    if (comment.group(2) == null || !comment.group(1).equalsIgnoreCase("lakelab")) {
      throw new IllegalArgumentException("A directive starts with \"lakelab:\".");
    }
    if (comment.group(4) == null) {
      throw new IllegalArgumentException(
          "The directive must end with --> and have its line to itself.");
    }
    return Optional.of(comment.group(3));
  }

  /** The Gherkin steps that a comment holds, on the lines where they stand, if it holds any. */
  static Optional<String> steps(String body) {
    Matcher steps = STEPS.matcher(body);
    return steps.matches()
        ? Optional.of(
            steps.group(1) == null
                ? body
                : steps.group(1).replaceAll("[^\n]", "") + body.substring(steps.end(1)))
        : Optional.empty();
  }

  /** These directives and those of one more comment. */
  public Directives and(String body) {
    Directives all = this;
    Matcher word = WORD.matcher(body);
    int end = 0;
    while (word.find()) {
      all = all.and(word.group(1), word.group(2));
      end = word.end();
    }
    if (end == 0 || !body.substring(end).isBlank()) {
      throw new IllegalArgumentException(
          "A directive is some of: trino, skip, fails \"text\", alternative. Or it holds Gherkin"
              + " steps.");
    }
    return all;
  }

  private Directives and(String word, @Nullable String text) {
    if (word.equals("fails") && Strings.isNullOrEmpty(text)) {
      throw new IllegalArgumentException(
          "fails needs some words of the error in double quotes: fails \"does not exist\".");
    }
    return switch (word) {
      case "trino" -> new Directives(true, skip, fails, alternative);
      case "skip" -> new Directives(trino, true, fails, alternative);
      case "fails" ->
          new Directives(
              trino, skip, requireNonNull(text).replaceAll("\\\\(.)", "$1"), alternative);
      case "alternative" -> new Directives(trino, skip, fails, true);
      default ->
          throw new IllegalArgumentException(
              "Unknown directive \"%s\".%s".formatted(word, ClosestMatch.hint(word, WORDS)));
    };
  }
}
