package io.lakelab.page;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says which headings start tasks, and what those are worth. Each is named by its position. */
record TaskHeadings(List<Outline.Heading> headings) {
  private static final Pattern POINTS =
      Pattern.compile(
          "(?i)\\h*[(\\[]\\h*(\\d{1,6}(?:[.,]\\d{1,2})?)\\h*(?:points?|pts?\\.?|marks?)\\h*[)\\]]");

  /** A smaller heading, such as "Hint", is a part of the question or task with points above it. */
  boolean startsATask(int heading) {
    return standsOut(heading) || owner(heading).stream().allMatch(this::isSection);
  }

  /** Without its points, and fit to stand between double quotes. */
  String title(int heading) {
    return CharMatcher.whitespace()
        .trimAndCollapseFrom(
            POINTS.matcher(headings.get(heading).title()).replaceFirst("").replace('"', '\''), ' ');
  }

  @Nullable BigDecimal points(int heading) {
    return isSection(heading) ? null : written(heading).orElse(null);
  }

  Task.@Nullable Section section(int heading) {
    int section = isSection(heading) ? heading : owner(heading).orElse(-1);
    if (section < 0 || !isSection(section)) {
      return null;
    }
    BigDecimal left =
        below(section)
            .filter(other -> owner(other).equals(OptionalInt.of(section)))
            .mapToObj(this::written)
            .flatMap(Optional::stream)
            .reduce(written(section).orElseThrow(), BigDecimal::subtract);
    return left.signum() > 0 ? new Task.Section(section, left) : null;
  }

  private boolean isSection(int heading) {
    boolean isTitleOfAll =
        heading == 0 && headings.size() > 2 && below(0).count() == headings.size() - 1;
    return written(heading).isPresent()
        && Questions.in(title(heading)).isEmpty()
        && (isTitleOfAll || below(heading).anyMatch(this::standsOut));
  }

  private boolean standsOut(int heading) {
    return written(heading).isPresent() || Questions.in(title(heading)).isPresent();
  }

  /** The nearest heading that this one is below, and that has points or is a question. */
  private OptionalInt owner(int heading) {
    return IntStream.range(0, heading)
        .filter(above -> standsOut(above) && below(above).anyMatch(own -> own == heading))
        .max();
  }

  private IntStream below(int heading) {
    return IntStream.range(heading + 1, headings.size())
        .takeWhile(other -> headings.get(other).level() > headings.get(heading).level());
  }

  private Optional<BigDecimal> written(int heading) {
    return POINTS
        .matcher(headings.get(heading).title())
        .results()
        .findFirst()
        .map(points -> new BigDecimal(points.group(1).replace(',', '.')));
  }
}
