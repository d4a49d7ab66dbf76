package io.lakelab.grade.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Whose work it is.
 *
 * @param name unique in the class
 * @param ids what the LMS knows them by: a user number, a student number, an address
 */
public record Student(String name, List<String> ids, boolean late) {
  public static final Student SOLUTION = named("/the lab's own solution");

  private static final int LONGEST_FILE_NAME = 60;

  public static Student named(String name) {
    return new Student(name, List.of(), false);
  }

  /** A name that is safe in any file system, and differs if the student's does. */
  public String fileName() {
    String safe =
        Ascii.truncate(
            name.replaceAll("[^\\p{L}\\p{M}\\p{N} ._()@+-]|^[. -]|[. ]$", "_"),
            LONGEST_FILE_NAME,
            "");
    if (!Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"))
        .newEncoder()
        .canEncode(safe)) {
      safe = safe.replaceAll("\\P{ASCII}", "_");
    }
    return safe.equals(name) && !safe.matches("(?i)con|prn|aux|nul|com\\d|lpt\\d")
        ? name
        : safe + "-" + Hashing.sha256().hashString(name, UTF_8).toString().substring(0, 6);
  }

  /** A name without its case, accents, spaces and signs, which an LMS drops as it pleases. */
  public static String letters(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFD)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]", "");
  }

  public static Set<String> words(String name) {
    return Splitter.onPattern("[\\s,_-]+")
        .splitToStream(name)
        .map(Student::letters)
        .filter(word -> !word.isEmpty())
        .collect(Collectors.toSet());
  }

  public Student renamed(String other) {
    return new Student(other, ids, late);
  }

  public Student markedLate() {
    return new Student(name, ids, true);
  }
}
