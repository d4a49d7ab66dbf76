package io.lakelab.grade;

import com.google.common.base.Stopwatch;
import com.google.common.base.Strings;
import io.lakelab.grade.model.Feedback;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.process.Terminal;
import java.util.function.Consumer;

/** A line for each student, above a bar. */
final class ProgressBar implements Consumer<StudentGrade> {
  private static final int WIDTH = 30;

  private final Terminal terminal;
  private final int total;
  private final Stopwatch watch = Stopwatch.createStarted();
  private int done;

  ProgressBar(Terminal terminal, int total) {
    this.terminal = terminal;
    this.total = total;
    terminal.status(bar());
  }

  @Override
  public synchronized void accept(StudentGrade mark) {
    done++;
    terminal.line(
        Feedback.tone(mark),
        "  %-10s".formatted(mark.brief()),
        " %s (%d of %d)".formatted(mark.student().name(), done, total));
    terminal.status(bar());
  }

  private String bar() {
    String left =
        done == 0
            ? ""
            : ", about %d s left".formatted(watch.elapsed().toSeconds() * (total - done) / done);
    return "[%s] %d of %d%s"
        .formatted(
            Strings.padEnd("#".repeat(WIDTH * done / Math.max(1, total)), WIDTH, '.'),
            done,
            total,
            left);
  }
}
