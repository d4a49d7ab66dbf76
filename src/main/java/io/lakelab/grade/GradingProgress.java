package io.lakelab.grade;

import io.lakelab.grade.model.Feedback;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.process.Terminal;
import java.util.function.Consumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/** A line for each student, above a bar. */
record GradingProgress(Terminal terminal, ProgressBar bar)
    implements Consumer<StudentGrade>, AutoCloseable {
  private static final int WIDTH = 70;

  GradingProgress(Terminal terminal, int total) {
    this(
        terminal,
        ProgressBar.builder()
            .setInitialMax(total)
            .setStyle(ProgressBarStyle.ASCII)
            .continuousUpdate()
            .setConsumer(new DelegatingProgressBarConsumer(terminal::status, WIDTH))
            .build());
  }

  @Override
  public synchronized void accept(StudentGrade mark) {
    terminal.line(
        Feedback.tone(mark),
        "  %-10s".formatted(mark.brief()),
        " %s (%d of %d)".formatted(mark.student().name(), bar.step().getCurrent(), bar.getMax()));
  }

  @Override
  public void close() {
    bar.close();
  }
}
