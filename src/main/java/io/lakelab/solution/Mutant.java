package io.lakelab.solution;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import io.lakelab.page.Cell;
import io.lakelab.page.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A wrong solution, made from the right one by a single edit.
 *
 * @param edit what was done, and where
 */
public record Mutant(String edit, List<Cell> cells) {
  private static final String CLAUSE_END =
      "(?=\\s*(?:\\b(?:GROUP\\s+BY|ORDER\\s+BY|HAVING|LIMIT|UNION|EXCEPT|INTERSECT|WINDOW)\\b|[;)\"]|\\z))";
  private static final String BRACKETED = "\\((?:[^()]|\\((?:[^()]|\\([^()]*+\\))*+\\))*+\\)";
  private static final Pattern ADDS =
      Pattern.compile("(?i)\\b(INSERT\\s+INTO|UPDATE\\s|MERGE\\s+INTO)|\\bappend\\b|insertInto");
  private static final Pattern COMMENT = Pattern.compile("(?m)(?:^|\\s)(?:#|-- ).*");

  /** Each edit, for SQL and for DataFrames. */
  private static final Map<String, String> EDITS =
      ImmutableMap.<String, String>builder()
          .put("\\bWHERE\\s(?:'[^']*+'|" + BRACKETED + "|[^'()\";])*?" + CLAUSE_END, "")
          .put("\\bHAVING\\s(?:'[^']*+'|" + BRACKETED + "|[^'()\";])*?" + CLAUSE_END, "")
          .put("\\b(?:dense_)?rank(?=\\()", "row_number")
          .put("\\.(?:where|filter)" + BRACKETED, "")
          .put(
              "\\bDISTINCT\\s(?!FROM)|\\.(?:distinct|dropDuplicates|drop_duplicates|dropna)"
                  + BRACKETED,
              "")
          .put("\\b(?:LEFT|RIGHT|FULL)(?:\\s+OUTER)?\\s+JOIN\\b", "JOIN")
          .put(
              "(?<!\\.|(?:LEFT|RIGHT|FULL|OUTER|CROSS|ANTI|SEMI)\\s)\\b(?:INNER\\s+)?JOIN(?=\\s)",
              "LEFT JOIN")
          .put("(?<=['\"])(?:left|right|full|outer)(?:_?outer)?(?=['\"])", "inner")
          .put("(?<=['\"])inner(?=['\"])", "left")
          .put("(?<=\\s)>=(?=\\s)", ">")
          .put("(?<=\\s)<=(?=\\s)", "<")
          .put("(?<=\\s)>(?=\\s)", "<=")
          .put("(?<=\\s)<(?=\\s)", ">=")
          .put("(?<=\\s)(?:==|=(?=\\s'))(?=\\s)", "!=")
          .put("(?<=\\s)(?:<>|!=)(?=\\s)", "==")
          .put("\\b(?:sum|min)(?=\\()", "max")
          .put("\\bmax(?=\\()", "min")
          .put("\\b(?:avg|mean)(?=\\()", "sum")
          .put("(?<=\\s)DESC\\b(?!\\s+TABLE)|(?<=\\.)desc(?=\\()", "asc")
          .put("(?<=\\s)ASC\\b|(?<=\\.)asc(?=\\()", "desc")
          .put("ascending\\s*=\\s*False", "ascending=True")
          .buildOrThrow();

  /** The edits of the code that a student must write, in the tasks that have checks. */
  public static List<Mutant> of(Solution right, Predicate<Task> isChecked) {
    Solution solution = right.withoutAssertions();
    List<Mutant> mutants = new ArrayList<>();
    for (Task task : solution.tasks().stream().filter(isChecked).toList()) {
      Set<String> written =
          task.withheld().stream()
              .flatMap(List::stream)
              .map(Cell::place)
              .collect(Collectors.toSet());
      List<Cell> own =
          task.cells().stream().filter(cell -> written.contains(cell.place())).toList();
      mutants.add(
          new Mutant(
              "\"%s\" is left out".formatted(task.title()),
              solution.cells().stream().filter(cell -> !own.contains(cell)).toList()));
      if (own.stream().anyMatch(cell -> ADDS.matcher(cell.code()).find())) {
        Cell last = own.get(own.size() - 1);
        mutants.add(
            replacing(
                solution,
                last,
                Stream.concat(Stream.of(last), own.stream()).toList(),
                "\"%s\" is run twice".formatted(task.title())));
      }
      own.forEach(
          cell ->
              EDITS.forEach(
                  (pattern, replacement) ->
                      mutants.addAll(edited(solution, cell, pattern, replacement))));
    }
    return mutants;
  }

  private static List<Mutant> edited(
      Solution solution, Cell cell, String pattern, String replacement) {
    String code = cell.code();
    String bare = COMMENT.matcher(code).replaceAll(comment -> " ".repeat(comment.group().length()));
    List<Mutant> mutants = new ArrayList<>();
    for (MatchResult match : Pattern.compile("(?i)" + pattern).matcher(bare).results().toList()) {
      String old =
          Ascii.truncate(
              CharMatcher.whitespace().trimAndCollapseFrom(match.group(), ' '), 60, "...");
      int line = cell.line() + CharMatcher.is('\n').countIn(code.substring(0, match.start()));
      String edit =
          "%s, line %d: %s"
              .formatted(
                  cell.file(),
                  line,
                  replacement.isEmpty() ? "without " + old : old + " becomes " + replacement);
      long alike = mutants.stream().filter(earlier -> earlier.edit().startsWith(edit)).count();
      mutants.add(
          replacing(
              solution,
              cell,
              List.of(
                  cell.withCode(
                      code.substring(0, match.start())
                          + replacement
                          + code.substring(match.end()))),
              alike == 0 ? edit : "%s (%d)".formatted(edit, alike + 1)));
    }
    return mutants;
  }

  private static Mutant replacing(Solution solution, Cell old, List<Cell> cells, String edit) {
    return new Mutant(
        edit,
        solution.cells().stream()
            .flatMap(cell -> cell.equals(old) ? cells.stream() : Stream.of(cell))
            .toList());
  }
}
