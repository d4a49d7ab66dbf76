package io.lakelab.grade.intake;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.SetMultimap;
import io.lakelab.grade.model.Student;
import io.lakelab.result.LakelabException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The student and the original name, read from a path in an LMS download.
 *
 * @param file its name as the student gave it
 */
record LmsFileName(Student student, String file) {
  private static final String CANVAS_OWNER =
      "(?:(LATE)_(?=anon_))?([^/]+?)(?:_(LATE))?_([1-9]\\d*|(?<=anon_)\\w+?)_";

  /** Read from the right of the name, which may itself hold underscores but has no two numbers. */
  private static final Pattern CANVAS =
      Pattern.compile(CANVAS_OWNER + "(?:[1-9]\\d*_([^/]+)|((?:text|link)\\.html))");

  /** A name with a date in it has numbers where Canvas puts its own. */
  private static final Pattern DATED =
      Pattern.compile(
          "[^/]*?_((19|20)\\d\\d_[01]?\\d_[0-3]?\\d|[0-3]?\\d_[0-3]?\\d_(19|20)\\d\\d)(?!\\d)[^/]*");

  /** The number is a participant's or a group's. Moodle's default group has none. */
  private static final Pattern MOODLE =
      Pattern.compile("([^/]+?)(?:_(\\d+))?_assignsubmission_(?:file|onlinetext)(?:_?/|_)(.+)");

  /** Downloads whose names would be misread, by the system that writes them. */
  private static final Map<String, Pattern> UNREAD =
      ImmutableMap.of(
          "Blackboard", Pattern.compile("_attempt_\\d{4}(-\\d\\d){5}"),
          "Brightspace", Pattern.compile("(^|/)\\d+-\\d+ - [^/]+ - [^/]*\\d{4}"));

  /** The owner of a path in a Canvas or Moodle download, if it has either form. */
  static Optional<LmsFileName> parse(String path) {
    Matcher moodle = MOODLE.matcher(path);
    if (moodle.matches()) {
      return Optional.of(
          new LmsFileName(
              new Student(moodle.group(1), Stream.ofNullable(moodle.group(2)).toList(), false),
              moodle.group(3)));
    }
    Matcher canvas = CANVAS.matcher(path);
    if (!canvas.matches() || isDate(path, canvas.start(4))) {
      return Optional.empty();
    }
    String name = canvas.group(2).equals("anon") ? "anon_" + canvas.group(4) : canvas.group(2);
    return Optional.of(
        new LmsFileName(
            new Student(
                name, List.of(canvas.group(4)), canvas.group(1) != null || canvas.group(3) != null),
            requireNonNullElse(canvas.group(5), canvas.group(6))));
  }

  /**
   * The owners of a download's files, or none if these are no download's. In one, most files have
   * such a name, and a number belongs to one name.
   */
  static Map<String, LmsFileName> parseAll(Set<String> paths) {
    UNREAD.forEach(
        (system, form) ->
            paths.stream()
                .filter(form.asPredicate())
                .findFirst()
                .ifPresent(
                    path -> {
                      throw LakelabException.badInput(
                          "\"%s\" is from a %s download, which lakelab does not read. Put each student's files in a folder of their name, and grade the folder that holds those."
                              .formatted(path, system));
                    }));
    Map<String, LmsFileName> owners = new HashMap<>();
    SetMultimap<String, String> namesByNumber = HashMultimap.create();
    for (String path : paths) {
      parse(path)
          .ifPresent(
              owner -> {
                owners.put(path, owner);
                owner.student().ids().forEach(id -> namesByNumber.put(id, owner.student().name()));
              });
    }
    boolean canvasOnly = paths.stream().noneMatch(MOODLE.asMatchPredicate());
    return 2 * owners.size() >= paths.size()
            && !(canvasOnly && namesByNumber.size() > namesByNumber.keySet().size())
        ? owners
        : Map.of();
  }

  private static boolean isDate(String path, int numbersStart) {
    Matcher dated = DATED.matcher(path);
    return dated.matches() && dated.start(1) == numbersStart;
  }
}
