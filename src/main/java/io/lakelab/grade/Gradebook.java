package io.lakelab.grade;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import com.google.common.html.HtmlEscapers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.lab.Lab;
import io.lakelab.lab.Sheet;
import io.lakelab.lab.TextFile;
import io.lakelab.result.Problem;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instructor's Canvas gradebook or Moodle worksheet. Only the lab's own cells are changed. */
final class Gradebook {
  private static final List<String> ID_COLUMNS =
      List.of("ID", "Identifier", "SIS User ID", "SIS Login ID", "ID number", "Email address");
  private static final Pattern ASSIGNMENT = Pattern.compile("(.+) \\(\\d+\\)");
  private static final String FEEDBACK = "Feedback comments";

  private final Sheet sheet;
  private final boolean moodle;
  private final int gradeColumn;
  private final List<Sheet.Row> people;

  private Gradebook(Sheet sheet, Lab lab, @Nullable String column) {
    this.sheet = sheet;
    this.moodle = sheet.indexOf("Identifier") >= 0 && sheet.indexOf("Grade") >= 0;
    if (!moodle && (sheet.indexOf("Student") < 0 || sheet.indexOf("ID") < 0)) {
      throw Problem.badInput(
          "%s is neither a Canvas gradebook (columns Student and ID) nor a Moodle worksheet in English (Identifier and Grade)."
              .formatted(TextFile.show(sheet.file())));
    }
    this.gradeColumn = moodle ? sheet.indexOf("Grade") : assignment(lab, column);
    this.people =
        sheet.rows().stream()
            .filter(row -> !sheet.cell(row, moodle ? "Identifier" : "ID").isEmpty())
            .toList();
    people.forEach(this::outOf);
  }

  static Gradebook read(Path file, Lab lab, @Nullable String column) {
    return new Gradebook(
        Sheet.read(file, List.of("Student", "ID", "Section", "Identifier", "Grade", "Full name")),
        lab,
        column);
  }

  /** Those in the gradebook who handed nothing in, under names that no other student has. */
  List<Student> absentFrom(List<Student> students) {
    Set<Sheet.Row> present = Set.copyOf(rowsOf(students).values());
    Set<String> taken =
        students.stream()
            .map(student -> student.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.toCollection(HashSet::new));
    return people.stream()
        .filter(row -> !present.contains(row) && !name(row).equals("Student, Test"))
        .map(
            row ->
                new Student(
                    !name(row).isEmpty() && taken.add(name(row).toLowerCase(Locale.ROOT))
                        ? name(row)
                        : "%s (%s)".formatted(name(row), ids(row).get(0)).strip(),
                    ids(row),
                    false))
        .toList();
  }

  /** The marks with what the gradebook knows: who is late, and who is not in it. */
  List<Mark> reconcile(List<Mark> marks) {
    Map<Student, Sheet.Row> rows = rowsOf(Lists.transform(marks, Mark::student));
    return marks.stream()
        .map(
            mark -> {
              Sheet.Row row = rows.get(mark.student());
              if (row == null) {
                return mark.standing(
                    Standing.UNKNOWN,
                    "No one row of %s fits this student. The work stands at %s."
                        .formatted(TextFile.show(sheet.file()), mark.brief()));
              }
              return sheet.cell(row, "Status").matches("(?i).*\\blate\\b.*")
                  ? mark.of(mark.student().markedLate())
                  : mark;
            })
        .toList();
  }

  /**
   * The sheet with the grades in it, scaled to its own maximum. A cell with no grade is left alone.
   */
  String filled(List<Mark> marks) {
    Map<Student, Sheet.Row> rows = rowsOf(Lists.transform(marks, Mark::student));
    Map<Sheet.Row, List<String>> filled = new LinkedHashMap<>();
    sheet.rows().forEach(row -> filled.put(row, new ArrayList<>(row.cells())));
    for (Mark mark : marks) {
      Sheet.Row row = rows.get(mark.student());
      if (row != null && mark.score() != null) {
        List<String> cells = requireNonNull(filled.get(row));
        String grade =
            Mark.text(
                outOf(row)
                    .map(
                        most ->
                            requireNonNull(mark.score())
                                .multiply(most)
                                .divide(mark.maximum(), 2, RoundingMode.HALF_UP))
                    .orElse(mark.score()));
        cells.set(gradeColumn, maximumCell(row).contains(",") ? grade.replace('.', ',') : grade);
        if (sheet.indexOf(FEEDBACK) >= 0 && sheet.cell(row, FEEDBACK).isEmpty()) {
          // Moodle shows this cell as HTML.
          cells.set(
              sheet.indexOf(FEEDBACK), HtmlEscapers.htmlEscaper().escape(Feedback.brief(mark)));
        }
      }
    }
    return Sheet.format(
        Streams.concat(sheet.above().stream(), Stream.of(sheet.header()), filled.values().stream())
            .toList(),
        sheet.separator());
  }

  /**
   * By number where the download has one, else by a name that fits just one row and one student.
   */
  private Map<Student, Sheet.Row> rowsOf(List<Student> students) {
    Multimap<String, Sheet.Row> byId = LinkedHashMultimap.create();
    Multimap<String, Sheet.Row> byNumber = LinkedHashMultimap.create();
    Multimap<String, Sheet.Row> byName = LinkedHashMultimap.create();
    for (Sheet.Row row : people) {
      byNumber.put(ids(row).get(0), row);
      ids(row).forEach(id -> byId.put(id, row));
      Stream.concat(
              ids(row).stream(),
              Stream.of(name(row), name(row).replaceFirst("(.*), (.*)", "$2 $1")))
          .forEach(name -> byName.put(letters(name), row));
    }
    Map<Student, Sheet.Row> rows = new HashMap<>();
    for (Student student : students) {
      Collection<Sheet.Row> fitting =
          student.ids().isEmpty()
              ? byName.get(letters(student.name()))
              : student.ids().size() == 1 && byNumber.containsKey(student.ids().get(0))
                  ? byNumber.get(student.ids().get(0))
                  : student.ids().stream()
                      .map(id -> byId.get(id.toLowerCase(Locale.ROOT)))
                      .filter(found -> found.size() == 1)
                      .reduce((first, later) -> later)
                      .orElse(List.of());
      if (fitting.size() == 1) {
        rows.put(student, fitting.iterator().next());
      }
    }
    Multiset<Sheet.Row> claims = HashMultiset.create(rows.values());
    return Maps.filterValues(rows, row -> claims.count(row) == 1);
  }

  private int assignment(Lab lab, @Nullable String column) {
    List<String> assignments =
        sheet.header().stream().filter(ASSIGNMENT.asMatchPredicate()).toList();
    Set<String> wanted =
        column == null
            ? Set.copyOf(List.of(letters(lab.name()), letters(lab.title())))
            : Set.of(letters(column));
    List<String> named =
        sheet.header().stream()
            .filter(
                title ->
                    wanted.contains(letters(title))
                        || wanted.contains(letters(ASSIGNMENT.matcher(title).replaceFirst("$1"))))
            .toList();
    List<String> candidates = named.isEmpty() && column == null ? assignments : named;
    if (candidates.size() != 1) {
      throw Problem.badInput(
          "Which column of %s is this lab's? Name one with --column: %s."
              .formatted(
                  TextFile.show(sheet.file()),
                  assignments.isEmpty() ? "it has no assignment" : String.join("; ", assignments)));
    }
    return sheet.header().indexOf(candidates.get(0));
  }

  @CanIgnoreReturnValue
  private Optional<BigDecimal> outOf(Sheet.Row row) {
    String most = maximumCell(row);
    if (!most.matches("(\\d+([.,]\\d{1,2})?)?")) {
      throw sheet.error(row, "The maximum grade \"%s\" is not a plain number.".formatted(most));
    }
    return Optional.of(most)
        .filter(text -> !text.isEmpty())
        .map(text -> new BigDecimal(text.replace(',', '.')))
        .filter(points -> points.signum() > 0);
  }

  private String maximumCell(Sheet.Row row) {
    return moodle
        ? sheet.cell(row, "Maximum Grade")
        : sheet.rows().stream()
            .limit(3)
            .filter(other -> name(other).equalsIgnoreCase("Points Possible"))
            .map(other -> other.cells().get(gradeColumn).strip())
            .findFirst()
            .orElse("");
  }

  private String name(Sheet.Row row) {
    return sheet.cell(row, moodle ? "Full name" : "Student");
  }

  /** The LMS's own number comes first. */
  private List<String> ids(Sheet.Row row) {
    return ID_COLUMNS.stream()
        .map(
            column ->
                column.equals("Identifier")
                    ? sheet.cell(row, column).replaceFirst("^\\D+", "")
                    : sheet.cell(row, column).toLowerCase(Locale.ROOT))
        .filter(id -> !id.isEmpty())
        .toList();
  }

  private static String letters(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFD)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
