package io.lakelab.engine;

import io.lakelab.input.ClosestMatch;
import io.lakelab.result.LakelabException;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a feature writes in place of a real name. */
public enum Placeholder {
  CATALOG,
  ALIAS,
  NAMESPACE,
  PREFIX,
  SHARED_CATALOG,
  SHARED_PREFIX;

  public static final Pattern PATTERN = Pattern.compile("\\$\\{([^}]*)}");

  /** Each placeholder comes with what follows its colon, which only a namespace may have. */
  static String fill(String text, BiFunction<Placeholder, String, String> values) {
    return PATTERN
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    values.apply(of(match.group()), match.group(1).replaceFirst("[^:]*:?", ""))));
  }

  public static Placeholder of(String written) {
    if (written.matches("\\$\\{namespace:[a-z_][a-z0-9_]*}")) {
      return NAMESPACE;
    }

    List<String> known = Stream.of(values()).map(Placeholder::toString).toList();
    if (!known.contains(written)) {
      throw LakelabException.badInput(
          "Unknown placeholder %s.%s".formatted(written, ClosestMatch.hint(written, known)));
    }
    return values()[known.indexOf(written)];
  }

  @Override
  public String toString() {
    return "${" + name().toLowerCase(Locale.ROOT).replace('_', '.') + "}";
  }
}
