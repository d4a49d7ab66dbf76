package io.lakelab.page;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;

/** What can be told from Python's text alone. */
final class PythonText {
  private static final Pattern STRING_OR_COMMENT =
      Pattern.compile(
          "#[^\n"
              + "]*+|\"{3}(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"{3}|'{3}(?:[^'\\\\]++|\\\\.|'(?!''))*+'{3}|\"(?:[^\"\\\\\n"
              + "]++|\\\\.)*+\"|'(?:[^'\\\\\n"
              + "]++|\\\\.)*+'",
          Pattern.DOTALL);
  private static final Pattern CONTINUES = Pattern.compile("\\s|(else|elif|except|finally)\\b");

  private PythonText() {}

  /** The lines, with each character of a string as a quote, and each comment as a lone hash. */
  static List<String> outline(String code) {
    return Splitter.on('\n')
        .splitToList(
            STRING_OR_COMMENT
                .matcher(code)
                .replaceAll(
                    match ->
                        match.group().startsWith("#")
                            ? "#"
                            : match.group().replaceAll("(?d).", "\"").replace("\n", "\n\"")));
  }

  /** Whether the first code from a line of an outline on goes on with a statement before it. */
  static boolean continuesAt(List<String> outline, int line) {
    return outline.subList(line, outline.size()).stream()
        .filter(text -> !text.isBlank() && !text.strip().equals("#"))
        .limit(1)
        .anyMatch(text -> CONTINUES.matcher(text).lookingAt());
  }

  static String uncommented(String line) {
    return line.replaceFirst("^# ?", "");
  }
}
