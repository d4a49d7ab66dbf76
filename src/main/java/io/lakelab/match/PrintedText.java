package io.lakelab.match;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import io.lakelab.table.Rows;
import io.lakelab.table.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lines that code printed, in which an answer stands among words. */
record PrintedText(String text) {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(,\\d{3})*(\\.\\d+)?");
  private static final int ROWS_LOOKED_FOR = 10;

  static PrintedText of(Rows lines) {
    return new PrintedText(
        Streams.stream(lines)
            .map(line -> String.valueOf(line.get(0)))
            .collect(joining("\n"))
            .strip());
  }

  /**
   * Whether it is one line that gives the one expected value, as "Removed: 2" does.
   *
   * @param mayBeAList whether code put it together, so that a name in it proves nothing
   */
  boolean states(Rows expected, boolean mayBeAList) {
    if (expected.size() != 1 || expected.columns().size() != 1) {
      return false;
    }
    Object value = expected.first(1).get(0).get(0);
    return (value instanceof Number || !mayBeAList)
        && text.matches(
            "(?:\\D*(?:Q\\d+\\D*)?[\\s:=$€£])?"
                + Pattern.quote(Values.print(value))
                + "(?:[.!]?|\\h[^\\d\\n]*)");
  }

  boolean mentionsMostOf(Rows expected) {
    List<@Nullable Object> cells =
        expected.first(ROWS_LOOKED_FOR).stream().flatMap(List::stream).toList();
    return 2 * cells.stream().filter(this::mentions).count() > cells.size();
  }

  private boolean mentions(@Nullable Object cell) {
    if (cell instanceof Number number && Double.isFinite(number.doubleValue())) {
      BigDecimal value = new BigDecimal(number.toString());
      return NUMBER
          .matcher(text)
          .results()
          .map(found -> new BigDecimal(found.group().replace(",", "")))
          .anyMatch(
              printed ->
                  value.setScale(printed.scale(), RoundingMode.HALF_UP).compareTo(printed) == 0);
    }
    return text.contains(Values.print(cell));
  }
}
