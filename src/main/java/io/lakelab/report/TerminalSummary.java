package io.lakelab.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.lakelab.process.Terminal;
import io.lakelab.result.Check;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.Owner;
import io.lakelab.result.Results;
import io.lakelab.result.Status;
import io.lakelab.table.Mismatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Results as the terminal shows them. */
public final class TerminalSummary {
  private static final int LINES_SHOWN = 5;
  private static final int CELL_WIDTH = 60;

  private TerminalSummary() {}

  /** One line for a check that has just ended. */
  public static void progress(Terminal terminal, Check check) {
    String note = check.status() == Status.NOT_RUN ? check.reason() : Html.time(check.millis());
    terminal.line(
        check.status(),
        "  %-7s".formatted(check.status().label()),
        " "
            + check.name()
            + (check.status() != Status.NOT_RUN && check.millis() == 0
                ? ""
                : " (%s)".formatted(note)));
    if (check.status() == Status.PASSED && !check.reason().isEmpty()) {
      terminal.line("          " + check.reason());
    }
  }

  /** The failures, each cause once, then the verdict and where the report is. */
  public static void print(Terminal terminal, Results results, Path report) {
    for (Collection<Check> alike :
        Multimaps.index(results.with(Status.FAILED), TerminalSummary::cause).asMap().values()) {
      terminal.line("\n" + describe(alike.iterator().next()));
      if (alike.size() > 1) {
        terminal.line("  The same in %d more.".formatted(alike.size() - 1));
      }
    }

    terminal.line("");
    if (System.getenv("GITHUB_ACTIONS") != null) {
      results.with(Status.FAILED).forEach(check -> terminal.line(annotation(check)));
    }
    terminal.line(
        results.exit() == Exit.HELD ? Status.PASSED : Status.FAILED,
        results.outcome(),
        results.verdict().substring(results.outcome().length())
            + " in "
            + Html.time(results.millis()));
    if (!results.versions().isEmpty()) {
      terminal.line(Joiner.on(", ").withKeyValueSeparator(" ").join(results.versions()));
    }
    terminal.line("Report: " + report);
  }

  /** Where and why a check failed. */
  public static String describe(Check check) {
    return (check.place().isEmpty() ? check.group() + ": " + check.name() : check.place())
        + "\n"
        + describe(requireNonNull(check.failure())).indent(2).stripTrailing();
  }

  public static String describe(Failure failure) {
    List<String> lines = new ArrayList<>(List.of(failure.message()));
    if (failure.mismatch() != null) {
      lines.addAll(table(failure.mismatch()));
    }
    if (failure.diagnosis() != null) {
      lines.add("Cause: " + failure.diagnosis().cause());
      lines.add("Fix: " + failure.diagnosis().fix());
    }
    if (failure.owner() != Owner.LAB) {
      if (failure.owner() != Owner.KIT && !failure.evidence().isEmpty()) {
        String root =
            failure.evidence().get(failure.evidence().size() - 1).lines().findFirst().orElse("");
        lines.add("Evidence: " + Ascii.truncate(root, 300, "..."));
      }

      lines.add("This is a fault of %s.".formatted(failure.owner().label()));
    }
    return String.join("\n", lines);
  }

  /** The workflow command that makes GitHub show a failure at its line. */
  static String annotation(Check check) {
    UnaryOperator<String> message =
        text -> text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    UnaryOperator<String> property =
        text -> message.apply(text).replace(":", "%3A").replace(",", "%2C");
    Matcher place = Pattern.compile("(.+?):(\\d+)(?:  .*)?", Pattern.DOTALL).matcher(check.place());
    String where =
        place.matches()
            ? "file=%s,line=%s,".formatted(property.apply(place.group(1)), place.group(2))
            : "";
    return "::error %stitle=%s::%s"
        .formatted(
            where,
            property.apply(check.group() + ": " + check.name()),
            message.apply(describe(requireNonNull(check.failure()))));
  }

  private static String cause(Check check) {
    Failure failure = requireNonNull(check.failure());
    return failure.exit() == Exit.UNREACHABLE ? failure.message() : describe(check);
  }

  /** The first column, to tell rows apart, and those in which something differs. */
  private static List<String> table(Mismatch mismatch) {
    List<Mismatch.Line> lines = mismatch.lines().stream().limit(LINES_SHOWN).toList();
    if (lines.isEmpty()) {
      return List.of();
    }
    boolean whole = lines.stream().anyMatch(line -> line.kind() != Mismatch.Kind.CHANGED);
    int naming = mismatch.columns().get(0).equals("#") ? 2 : 1;
    IntPredicate differs =
        i -> lines.stream().anyMatch(line -> line.cells().get(i).expected() != null);
    List<Integer> shown =
        IntStream.range(0, mismatch.columns().size())
            .filter(i -> whole || i < naming || differs.test(i))
            .boxed()
            .toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(ResultGrid.line("", Lists.transform(shown, mismatch.columns()::get)));
    for (Mismatch.Line line : lines) {
      List<String> cells = Lists.transform(shown, i -> cell(line.cells().get(i)));
      rows.add(ResultGrid.line(whole ? Html.style(line.kind()) : "", cells));
    }

    List<String> text = new ArrayList<>(aligned(rows));
    long more = mismatch.more() + mismatch.lines().size() - lines.size();
    if (more > 0) {
      text.add("  ... and %d more".formatted(more));
    }
    return text;
  }

  /** Rows of cells as lines, with each column as wide as its widest cell. */
  public static List<String> aligned(List<List<String>> rows) {
    IntUnaryOperator width =
        column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(i -> Strings.padEnd(row.get(i), width.applyAsInt(i), ' '))
                    .collect(joining("  "))
                    .stripTrailing())
        .toList();
  }

  private static String cell(Mismatch.Cell cell) {
    UnaryOperator<String> brief = value -> Ascii.truncate(value, CELL_WIDTH, "...");
    boolean areCutAlike =
        cell.expected() != null && brief.apply(cell.expected()).equals(brief.apply(cell.value()));
    return cell.expected() == null
        ? brief.apply(cell.value())
        : "expected %s, found %s"
            .formatted(
                areCutAlike ? cell.expected() : brief.apply(cell.expected()),
                areCutAlike ? cell.value() : brief.apply(cell.value()));
  }
}
