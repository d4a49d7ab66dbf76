package io.lakelab.table;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** Texts as they are shown in a failure, where no difference may be out of sight. */
public final class VisibleText {
  /** Two texts are shown from this many characters before the place where they part. */
  private static final int LEAD = 24;

  private static final Pattern UNSEEN =
      Pattern.compile("[\\p{C}\\p{Z}\\uFE00-\\uFE0F\\u034F\\u115F\\u1160\\u2800\\u3164&&[^ ]]");
  private static final Pattern UNSEEN_OR_MARK = Pattern.compile(UNSEEN.pattern() + "|\\p{M}");

  private static final Pattern SPACE = Pattern.compile(" ");
  private static final Pattern NOT_PLAIN = Pattern.compile("[^ -~]");

  private VisibleText() {}

  /**
   * A text with what cannot be seen, and any accent that could be part of its letter, spelled out.
   */
  public static String visible(String text) {
    return spelled(
        text, Normalizer.isNormalized(text, Normalizer.Form.NFC) ? UNSEEN : UNSEEN_OR_MARK);
  }

  /** A text, shown so that it can be told from another. */
  public static String against(String text, String other) {
    int start = Strings.commonPrefix(text, other).length();
    int shared = Strings.commonSuffix(text.substring(start), other.substring(start)).length();
    String own = text.substring(start, text.length() - shared);
    String theirs = other.substring(start, other.length() - shared);
    int cut =
        start > LEAD + 3
            ? text.offsetByCodePoints(start, -Math.min(LEAD, text.codePointCount(0, start)))
            : 0;
    return (cut > 0 ? "..." : "")
        + visible(text.substring(cut, start))
        + spelled(own, telling(own, theirs))
        + visible(text.substring(text.length() - shared));
  }

  /**
   * Spaces hide among spaces, and a letter or dash of one script may be drawn as that of another.
   */
  private static Pattern telling(String own, String theirs) {
    if ((own + theirs).matches(" +")) {
      return SPACE;
    }
    CharMatcher ascii = CharMatcher.ascii();
    return own.length() == theirs.length() && ascii.matchesAllOf(own) != ascii.matchesAllOf(theirs)
        ? NOT_PLAIN
        : UNSEEN_OR_MARK;
  }

  private static String spelled(String text, Pattern characters) {
    return characters
        .matcher(text)
        .replaceAll(match -> "<U+%04X>".formatted(match.group().codePointAt(0)));
  }
}
