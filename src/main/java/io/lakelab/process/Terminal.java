package io.lakelab.process;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import io.lakelab.result.Secrets;
import io.lakelab.result.Status;
import java.io.PrintStream;
import java.util.Objects;

/** What the user sees while a job runs. Every line is masked and stripped of control codes. */
public final class Terminal {
  private static final int STATUS_WIDTH = 78;
  private static final String CLEAR_LINE = "\r\u001b[K";
  private static final CharMatcher CONTROL =
      CharMatcher.javaIsoControl().and(CharMatcher.noneOf("\n\t"));

  private final PrintStream out;
  private final boolean interactive;
  private final boolean coloured;

  /** A terminal that only appends plain lines. */
  public Terminal(PrintStream out) {
    this(out, false);
  }

  private Terminal(PrintStream out, boolean interactive) {
    this.out = out;
    this.interactive = interactive;
    this.coloured = interactive && Strings.isNullOrEmpty(System.getenv("NO_COLOR"));
  }

  /** Standard output, with colour and a status line if a person is watching. */
  @SuppressWarnings("SystemConsoleNull") // The launcher makes newer JDKs answer as JDK 17 does.
  public static Terminal standard() {
    return new Terminal(
        System.out, System.console() != null && !Objects.equals(System.getenv("TERM"), "dumb"));
  }

  public void line(String text) {
    print(safe(text));
  }

  /** A line that starts with a word in the colour of a status. */
  public void line(Status status, String word, String rest) {
    int colour =
        switch (status) {
          case PASSED -> 32;
          case FAILED -> 31;
          case NOT_RUN -> 33;
        };
    print((coloured ? "\u001b[" + colour + "m" + word + "\u001b[0m" : word) + safe(rest));
  }

  /** A line with credentials that the user asked to see. */
  public void reveal(String text) {
    print(text);
  }

  /** Says what is going on, until the next line replaces it. A log gets nothing. */
  public synchronized void status(String text) {
    if (interactive) {
      out.print(CLEAR_LINE + Ascii.truncate(safe(text).replace('\n', ' '), STATUS_WIDTH, "..."));
      out.flush();
    }
  }

  private synchronized void print(String text) {
    out.println(interactive ? CLEAR_LINE + text : text);
    out.flush();
  }

  private static String safe(String text) {
    return CONTROL.removeFrom(Secrets.mask(text));
  }
}
