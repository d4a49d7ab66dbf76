package io.lakelab.grade;

import io.lakelab.grade.intake.Groups;
import io.lakelab.grade.publish.Gradebook;
import io.lakelab.grade.state.ClassSettings;
import io.lakelab.grade.state.GradingState;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.result.LakelabException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The instructor's own files for a run: those that were given now, or else last time. */
final class ClassInputs {
  private final GradeJob.Options options;
  private final GradingState state;
  private final ClassSettings earlier;
  private final Path overrides;
  private final Optional<Gradebook> gradebook;
  private final Groups groups;

  ClassInputs(GradeJob.Options options, Lab lab, GradingState state) {
    this.options = options;
    this.state = state;
    this.earlier = state.settings().orElse(ClassSettings.NONE);
    Optional<Path> named =
        Optional.ofNullable(options.overrides())
            .or(() -> Optional.ofNullable(earlier.overrides()).map(Path::of));
    if (named.filter(Files::notExists).isPresent()) {
      String advice = " It held this class's overrides. Say with --overrides where they are now.";
      throw LakelabException.badInput(
          TextFile.show(named.get())
              + " does not exist."
              + (options.overrides() == null ? advice : ""));
    }

    this.overrides = named.orElse(options.out().resolve("overrides-%s.yaml".formatted(lab.name())));
    this.gradebook =
        sheet(options.gradebook(), earlier.gradebook())
            .map(file -> Gradebook.read(file, lab, column(), outOf()));
    this.groups =
        sheet(options.groups(), earlier.groups())
            .map(Groups::read)
            .or(() -> gradebook.map(Gradebook::groups))
            .orElse(Groups.NONE);
  }

  Path overrides() {
    return overrides;
  }

  Optional<Gradebook> gradebook() {
    return gradebook;
  }

  Groups groups() {
    return groups;
  }

  /** Keeps them for the next run, now that they have been found in order. */
  void remember() {
    state.save(
        new ClassSettings(
            options.overrides() == null
                ? earlier.overrides()
                : options.overrides().toAbsolutePath().toString(),
            options.gradebook() == null
                ? earlier.gradebook()
                : state.keep(options.gradebook(), "gradebook.csv"),
            column(),
            outOf(),
            options.groups() == null
                ? earlier.groups()
                : state.keep(options.groups(), "groups.csv")));
  }

  /** A new sheet starts afresh, since its column or maximum may be another. */
  private @Nullable String column() {
    return options.column() == null && options.gradebook() == null
        ? earlier.column()
        : options.column();
  }

  private @Nullable BigDecimal outOf() {
    return options.outOf() == null && options.gradebook() == null
        ? earlier.outOf()
        : options.outOf();
  }

  private Optional<Path> sheet(@Nullable Path given, @Nullable String kept) {
    return Optional.ofNullable(given)
        .or(() -> Optional.ofNullable(kept).map(state.folder()::resolve));
  }
}
