package io.lakelab.init.solution;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names that a solution's text gives away, before it has been run. */
record GuessedNames(String code) {
  private static final Pattern CATALOG =
      Pattern.compile(
          "spark\\.sql\\.catalog\\.(\\w+)|(?m:^\\h*CATALOG\\w*\\h*=\\h*['\"](\\w+)['\"])|(?i:\\bUSE\\s+(\\w+)\\.\\w)"
              + "|(?i:\\b(?:NAMESPACE|SCHEMA|DATABASE)\\s+(?:IF\\s+NOT\\s+EXISTS\\s+)?(\\w+)\\.)"
              + "|(?i:(?:\\b(?:FROM|INTO|TABLE|UPDATE|CALL|EXISTS|JOIN|VIEW)\\s+|(?:writeTo|table|saveAsTable|insertInto|=)\\(?\\h*f?['\"])([a-z_]\\w*)\\.[\\w{}]+\\.(?!(?:snapshots|history|\\w*files|refs|partitions|(?:branch|tag)_\\w+)\\b)[\\w{](?![\\w.]*\\s+import\\b))");
  private static final Pattern BUCKET =
      Pattern.compile(
          "s3[an]?://([a-z0-9][a-z0-9.-]+[a-z0-9])/|(?m:^\\h*BUCKET\\w*\\h*=\\h*['\"]([a-z0-9][a-z0-9.-]+[a-z0-9])['\"])");
  private static final Pattern FOLDER = Pattern.compile("s3[an]?://[^/\\s]+/((?:[\\w=.-]+/)*)");
  private static final Pattern USED =
      Pattern.compile("(?i)\\bUSE\\s+(?:\\w+\\.)?([a-z_]\\w*)\\s*(?:[;\"']|$)", Pattern.MULTILINE);
  private static final Pattern CONSTANT =
      Pattern.compile(
          "(?m)^([A-Z_]*?(BUCKET|CATALOG|ENDPOINT|ACCESS_KEY|SECRET_KEY)(?:_NAME|_URL|_ID)?)\\h*=\\h*['\"]");

  /** The first is the lab's, and any others are its aliases. */
  List<String> catalogs() {
    List<String> found =
        all(CATALOG)
            .filter(name -> !name.matches("spark_catalog|system|org|com|spark|fs"))
            .toList();
    return found.isEmpty() ? List.of("lake") : found;
  }

  String bucket() {
    return all(BUCKET).findFirst().orElse("course-bucket");
  }

  /** Where the solution seems to look for a data file. */
  String key(String file) {
    List<String> folders = FOLDER.matcher(code).results().map(match -> match.group(1)).toList();
    String inner = file.replaceFirst("[^/]*$", "");
    String folder =
        folders.stream()
            .filter(
                own ->
                    code.contains(own + file)
                        || (!inner.isEmpty() && code.contains(own + inner.replaceFirst("/$", ""))))
            .findFirst()
            .or(
                () ->
                    folders.stream()
                        .filter(own -> !inner.isEmpty() && own.endsWith(inner))
                        .map(own -> own.substring(0, own.length() - inner.length()))
                        .findFirst())
            .orElse(folders.isEmpty() ? "" : folders.get(0));
    return folder + file;
  }

  /** The namespaces that the solution enters without having made any. */
  List<String> expectedNamespaces() {
    return Pattern.compile("(?i)CREATE\\s+(NAMESPACE|SCHEMA|DATABASE)").matcher(code).find()
        ? List.of()
        : all(USED).filter(name -> !catalogs().contains(name)).toList();
  }

  /** The constants that differ from one learner to the next, each with its meaning. */
  Map<String, String> parameters() {
    Map<String, String> parameters = new LinkedHashMap<>();
    CONSTANT
        .matcher(code)
        .results()
        .forEach(
            match ->
                parameters.put(
                    match.group(1), match.group(2).toLowerCase(Locale.ROOT).replace('_', '-')));
    return parameters;
  }

  private Stream<String> all(Pattern pattern) {
    return pattern
        .matcher(code)
        .results()
        .flatMap(match -> IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group))
        .filter(Objects::nonNull)
        .map(name -> name.toLowerCase(Locale.ROOT))
        .distinct();
  }
}
