package io.lakelab.engine;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What can be told from a statement's text alone. */
public final class SqlText {
  private static final Pattern TEXT_AND_COMMENTS =
      Pattern.compile(
          "'(?:[^'\\\\]++|\\\\(?!'[\\s,;)])[^\n"
              + "]?|\\\\)*+'|\"[^\"]*+\"|`[^`]*+`|--[^\n"
              + "]*+|/\\*.*?\\*/",
          Pattern.DOTALL);
  private static final Pattern STATEMENT = Pattern.compile("[^;\\s][^;]*+");
  private static final Pattern QUERY =
      Pattern.compile("(?is)[\\s(]*(SELECT|WITH|VALUES|TABLE|SHOW|DESCRIBE|DESC)\\b.*");
  private static final Pattern WRITE =
      Pattern.compile(
          "(?i)\\b(INSERT\\s+(INTO|OVERWRITE)|MERGE\\s+INTO|DELETE\\s+FROM|UPDATE\\s+\\S+(\\s+\\w+){0,2}\\s+SET)\\b");

  /** One statement of a script, and how many lines of the script come before it. */
  public record Part(String text, int linesBefore) {}

  private SqlText() {}

  /** The statements between semicolons, without the comments before them. */
  public static List<Part> statements(String script) {
    List<Part> parts = new ArrayList<>();
    Matcher statement = STATEMENT.matcher(code(script));
    int lines = 0;
    for (int counted = 0; statement.find(); counted = statement.start()) {
      lines += CharMatcher.is('\n').countIn(script.substring(counted, statement.start()));
      parts.add(new Part(script.substring(statement.start(), statement.end()).strip(), lines));
    }
    return parts;
  }

  /** Whether the statement is surely a question. */
  public static boolean onlyReads(String sql) {
    String code = code(sql);
    return QUERY.matcher(code).matches() && !WRITE.matcher(code).find();
  }

  /** The statement at its own length, with comments blanked and the insides of quotes filled. */
  public static String code(String sql) {
    return TEXT_AND_COMMENTS
        .matcher(sql)
        .replaceAll(
            match ->
                (match.group().startsWith("-") || match.group().startsWith("/") ? " " : "_")
                    .repeat(match.group().length()));
  }
}
