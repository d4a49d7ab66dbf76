package io.lakelab.input;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import io.lakelab.result.LakelabException;
import io.lakelab.table.LiteralRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * A CSV file as people save it: with commas, semicolons or tabs, blank rows, or a title above the
 * header. The header is the first row that names a column which the caller expects.
 *
 * @param above the rows before the header
 */
public record CsvFile(
    Path file, char separator, List<List<String>> above, List<String> header, List<Row> rows) {
  public static final long LIMIT_BYTES = 20L << 20;
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int ROWS_SEARCHED = 20;

  /** A blank line, and the end of the Markdown fence that a table was copied with. */
  private static final Set<List<String>> NO_ROW = Set.of(List.of(), List.of("```"));

  private static final Pattern TOTAL = Pattern.compile("(?i)\\s*((grand )?totals?|sum):?\\s*");

  private static final CsvMapper CSV =
      CsvMapper.builder().enable(CsvParser.Feature.WRAP_AS_ARRAY).build();

  /** The cells of a row, as many as the header has, and the line on which it starts. */
  public record Row(int line, List<String> cells) {
    private long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    private boolean isCalledTotal() {
      return cells.stream()
          .filter(cell -> !cell.isBlank())
          .limit(1)
          .anyMatch(TOTAL.asMatchPredicate());
    }
  }

  private record Candidate(char separator, int position, long matches, int width) {}

  /** Reads a file whose header holds at least one of these names. */
  public static CsvFile read(Path file, Collection<String> expected) {
    String text = TextFile.read(file, LIMIT_BYTES);
    Set<String> names = expected.stream().map(CsvFile::key).collect(Collectors.toSet());
    Candidate best =
        SEPARATORS.stream()
            .flatMap(separator -> candidates(text, separator, names))
            .max(
                Comparator.comparingLong(Candidate::matches)
                    .thenComparingInt(Candidate::width)
                    .thenComparingInt(candidate -> -candidate.position()))
            .orElseThrow(
                () ->
                    LakelabException.badInput(
                        "%s has no header: none of its first %d rows names a column out of %s."
                            .formatted(
                                TextFile.show(file), ROWS_SEARCHED, String.join(", ", expected))));
    return read(file, text, best);
  }

  /** Reads a file of unknown columns, whose header is the first row of the commonest width. */
  public static CsvFile read(Path file) {
    String text = TextFile.read(file, LIMIT_BYTES);
    return read(
        file,
        text,
        evenest(text)
            .orElseThrow(
                () ->
                    LakelabException.badInput("%s holds no rows.".formatted(TextFile.show(file)))));
  }

  /** The separator that gives the most rows of a text one width. */
  public static char separatorOf(String text) {
    return evenest(text).map(Candidate::separator).orElse(',');
  }

  private static Optional<Candidate> evenest(String text) {
    return SEPARATORS.stream()
        .flatMap(separator -> evenest(text, separator).stream())
        .max(
            Comparator.comparing((Candidate fit) -> fit.width() > 1 && fit.matches() > 1)
                .thenComparing(fit -> fit.position() == 0 && fit.width() > 1)
                .thenComparingLong(Candidate::matches)
                .thenComparingInt(Candidate::width));
  }

  private static Optional<Candidate> evenest(String text, char separator) {
    List<Row> rows = firstRows(text, separator, 5 * ROWS_SEARCHED);
    Map<Integer, Long> widths =
        rows.stream()
            .filter(row -> !withoutBlankEnd(row.cells()).isEmpty())
            .collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()));
    int widest = rows.stream().mapToInt(row -> withoutBlankEnd(row.cells()).size()).max().orElse(0);
    if (widths.isEmpty()) {
      return Optional.empty();
    }
    Map.Entry<Integer, Long> commonest =
        Collections.max(
            widths.entrySet(),
            Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()));
    int width = commonest.getKey();
    // A spreadsheet pads a title to the table's width, so a header must fill most of it.
    int header =
        Iterables.indexOf(
            rows, row -> row.cells().size() >= width && 2 * row.filled() > Math.min(width, widest));
    return Optional.of(new Candidate(separator, Math.max(0, header), commonest.getValue(), width));
  }

  private static List<Row> firstRows(String text, char separator, int limit) {
    List<Row> rows = new ArrayList<>();
    try {
      parse(text, separator, limit, rows);
    } catch (IOException e) {
      // The wrong separator can break the quoting. The rows before that still count.
    }
    return rows;
  }

  private static CsvFile read(Path file, String text, Candidate best) {
    List<Row> all = new ArrayList<>();
    try {
      parse(text, best.separator(), Integer.MAX_VALUE, all);
    } catch (IOException e) {
      int line = all.isEmpty() ? 1 : all.get(all.size() - 1).line() + 1;
      throw LakelabException.badInput(
          "%s:%d  This is not valid CSV: a quote here or below is not closed, or has text after it."
              .formatted(TextFile.show(file), line));
    }
    List<String> header =
        withoutBlankEnd(all.get(best.position()).cells()).stream().map(String::strip).toList();
    List<Row> rows =
        all.stream()
            .skip(best.position() + 1L)
            .filter(row -> !NO_ROW.contains(withoutBlankEnd(row.cells())))
            .map(row -> fitted(file, row, header.size()))
            .toList();
    return new CsvFile(
        file,
        best.separator(),
        all.stream().limit(best.position()).map(Row::cells).toList(),
        header,
        rows);
  }

  /** The position of a column, whatever its letter case, spaces or underscores, or -1. */
  public int indexOf(String name) {
    List<Integer> found =
        IntStream.range(0, header.size())
            .filter(i -> key(header.get(i)).equals(key(name)))
            .boxed()
            .toList();
    if (found.size() > 1) {
      throw LakelabException.badInput(
          "%s has two columns named \"%s\".".formatted(TextFile.show(file), name));
    }
    return found.isEmpty() ? -1 : found.get(0);
  }

  /** A row's cell without the spaces around it, or empty text if there is no such column. */
  public String cell(Row row, String name) {
    int position = indexOf(name);
    return position < 0 ? "" : CharMatcher.whitespace().trimFrom(row.cells().get(position));
  }

  /** The rows as an expectation. As in Spark's own reader, an empty cell is NULL. */
  public LiteralRows written() {
    Function<String, String> literal = cell -> cell.isBlank() ? "NULL" : cell.strip();
    return new LiteralRows(
        header, rows.stream().map(row -> row.cells().stream().map(literal).toList()).toList());
  }

  /** Refuses a last row that a spreadsheet has summed the others in. */
  public void refuseTotal() {
    List<Row> totals = rows.stream().filter(Row::isCalledTotal).toList();
    if (totals.size() == 1 && totals.get(0).equals(Iterables.getLast(rows))) {
      throw error(
          totals.get(0),
          "This line looks like a total, and would be read as one more row. Delete it, or move it"
              + " up if it is data.");
    }
  }

  public LakelabException error(Row row, String message) {
    return LakelabException.badInput(
        "%s:%d  %s".formatted(TextFile.show(file), row.line(), message));
  }

  /** Rows as CSV text. */
  public static String format(List<List<String>> rows, char separator) {
    CsvSchema layout =
        CsvSchema.emptySchema().withColumnSeparator(separator).withLineSeparator("\r\n");
    return Uncheck.apply(
        CSV.writer(layout).with(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)::writeValueAsString,
        rows);
  }

  private static Stream<Candidate> candidates(String text, char separator, Set<String> names) {
    List<Row> rows = firstRows(text, separator, ROWS_SEARCHED);
    List<Candidate> candidates = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      List<String> cells = withoutBlankEnd(rows.get(i).cells());
      long known = cells.stream().map(CsvFile::key).filter(names::contains).distinct().count();
      candidates.add(new Candidate(separator, i, known, cells.size()));
    }
    return candidates.stream().filter(candidate -> candidate.matches() > 0);
  }

  private static void parse(String text, char separator, int limit, List<Row> into)
      throws IOException {
    try (MappingIterator<List<String>> rows =
        CSV.readerForListOf(String.class)
            .with(CsvSchema.emptySchema().withColumnSeparator(separator))
            .readValues(text)) {
      while (into.size() < limit && rows.hasNextValue()) {
        into.add(new Row(rows.getCurrentLocation().getLineNr(), rows.nextValue()));
      }
    }
  }

  private static Row fitted(Path file, Row row, int width) {
    List<String> cells = withoutBlankEnd(row.cells());
    if (cells.size() > width) {
      throw LakelabException.badInput(
          "%s:%d  This row has %d cells, and the header %d. Put quotes around a cell that holds the separator."
              .formatted(TextFile.show(file), row.line(), cells.size(), width));
    }
    return new Row(
        row.line(), Stream.concat(cells.stream(), Stream.generate(() -> "")).limit(width).toList());
  }

  private static List<String> withoutBlankEnd(List<String> cells) {
    int end = cells.size();
    while (end > 0 && cells.get(end - 1).isBlank()) {
      end--;
    }
    return cells.subList(0, end);
  }

  private static String key(String name) {
    return CharMatcher.whitespace()
        .or(CharMatcher.anyOf("_-"))
        .removeFrom(name)
        .toLowerCase(Locale.ROOT);
  }
}
