package io.lakelab.engine;

import io.lakelab.input.ClosestMatch;
import io.lakelab.result.LakelabException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a feature writes in place of a real name. */
public enum Placeholder {
  CATALOG("catalog"),
  ALIAS("alias"),
  NAMESPACE("namespace"),
  PREFIX("prefix"),
  SHARED_CATALOG("shared.catalog"),
  SHARED_PREFIX("shared.prefix");

  public static final Pattern PATTERN = Pattern.compile("\\$\\{([^}]*)}");

  private final String key;

  Placeholder(String key) {
    this.key = key;
  }

  static String fill(String text, Function<Placeholder, String> values) {
    return PATTERN
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(values.apply(of(match.group()))));
  }

  public static Placeholder of(String written) {
    return Stream.of(values())
        .filter(placeholder -> placeholder.toString().equals(written))
        .findFirst()
        .orElseThrow(
            () ->
                LakelabException.badInput(
                    "Unknown placeholder %s.%s"
                        .formatted(
                            written,
                            ClosestMatch.hint(
                                written,
                                Stream.of(values()).map(Placeholder::toString).toList()))));
  }

  @Override
  public String toString() {
    return "${" + key + "}";
  }
}
