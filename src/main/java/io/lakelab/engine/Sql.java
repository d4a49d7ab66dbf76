package io.lakelab.engine;

import java.util.regex.Pattern;

/** What can be told from a statement's text alone. */
public final class Sql {
  private static final Pattern TEXT_AND_COMMENTS =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|`[^`]*+`|--[^\n]*+|/\\*.*?\\*/", Pattern.DOTALL);
  private static final Pattern QUERY =
      Pattern.compile("(?is)[\\s(]*(SELECT|WITH|VALUES|TABLE|SHOW|DESCRIBE|DESC)\\b.*");
  private static final Pattern WRITE =
      Pattern.compile(
          "(?i)\\b(INSERT\\s+(INTO|OVERWRITE)|MERGE\\s+INTO|DELETE\\s+FROM|UPDATE\\s+\\S+(\\s+\\w+){0,2}\\s+SET)\\b");

  private Sql() {}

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
