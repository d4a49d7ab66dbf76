package io.lakelab.grade;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Whose a file in an LMS download is.
 *
 * @param file its name as the student gave it
 */
record LmsName(Student student, String file) {
  /** Read from the right of the name, which may itself hold underscores but has no two numbers. */
  private static final Pattern CANVAS =
      Pattern.compile(
          "(?:(LATE)_(?=anon_))?([^/]+?)(?:_(LATE))?_(\\d+|(?<=anon_)\\w+?)_\\d+_([^/]+)");

  private static final Pattern MOODLE =
      Pattern.compile("([^/]+)_(\\d+)_assignsubmission_(?:file|onlinetext)(?:_?/|_)(.+)");

  /** The owner of a path in a Canvas or Moodle download, if it has either form. */
  static Optional<LmsName> parse(String path) {
    Matcher moodle = MOODLE.matcher(path);
    if (moodle.matches()) {
      return Optional.of(
          new LmsName(
              new Student(moodle.group(1), List.of(moodle.group(2)), false), moodle.group(3)));
    }
    Matcher canvas = CANVAS.matcher(path);
    if (!canvas.matches()) {
      return Optional.empty();
    }
    String name = canvas.group(2).equals("anon") ? "anon_" + canvas.group(4) : canvas.group(2);
    return Optional.of(
        new LmsName(
            new Student(
                name, List.of(canvas.group(4)), canvas.group(1) != null || canvas.group(3) != null),
            canvas.group(5)));
  }
}
