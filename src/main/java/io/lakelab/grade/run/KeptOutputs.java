package io.lakelab.grade.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import io.lakelab.grade.model.ShownOutput;
import io.lakelab.page.Cell;
import io.lakelab.program.Output;
import io.lakelab.table.Rows;
import io.lakelab.table.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Keeps as much of what a submission's cells put out as is fit for a page. */
final class KeptOutputs {
  private static final int ROWS = 20;
  private static final int COLUMNS = 30;
  private static final int CHARACTERS_OF_A_VALUE = 200;
  private static final int CHARACTERS_OF_A_TEXT = 5000;
  private static final int CHARACTERS_IN_ALL = 200_000;
  private static final int PICTURE_BYTES_IN_ALL = 2 << 20;
  private static final int MOST_OUTPUTS = 300;

  private final UnaryOperator<String> mask;
  private final List<ShownOutput> kept = new ArrayList<>();
  private long characters;
  private long pictureBytes;
  private int leftOut;

  /** Text is masked before it is cut, since half a key would not be known again. */
  KeptOutputs(UnaryOperator<String> mask) {
    this.mask = mask;
  }

  void add(Cell cell, List<Output> outputs) {
    String place = cell.place();

    for (Output output : outputs) {
      if (kept.size() >= MOST_OUTPUTS
          || (output instanceof Output.Picture picture
              ? pictureBytes + picture.png().length() > PICTURE_BYTES_IN_ALL
              : characters > CHARACTERS_IN_ALL)) {
        leftOut++;
      } else if (output instanceof Output.Picture picture) {
        pictureBytes += picture.png().length();
        kept.add(new ShownOutput(place, "", List.of(), picture.png()));
      } else if (output instanceof Output.Table table) {
        kept.add(table(place, table));
      } else if (!output.text().isBlank()) {
        kept.add(
            new ShownOutput(
                place, cut(output.text().stripTrailing(), CHARACTERS_OF_A_TEXT), List.of(), ""));
      }
    }
  }

  List<ShownOutput> all() {
    return leftOut == 0
        ? List.copyOf(kept)
        : Stream.concat(
                kept.stream(),
                Stream.of(
                    new ShownOutput(
                        "Not kept", "Outputs past the limits: " + leftOut, List.of(), "")))
            .toList();
  }

  private ShownOutput table(String place, Output.Table table) {
    Rows rows = table.rows();
    boolean isCut = table.more() || rows.size() > ROWS || rows.columns().size() > COLUMNS;
    return new ShownOutput(
        place,
        isCut ? "Only the beginning of the table is shown." : "",
        Stream.concat(
                Stream.of(rows.names().stream()),
                rows.first(ROWS).stream().map(row -> row.stream().map(Values::print)))
            .map(
                line ->
                    line.limit(COLUMNS).map(value -> cut(value, CHARACTERS_OF_A_VALUE)).toList())
            .toList(),
        "");
  }

  /** Half of a surrogate pair could not be written to a file. */
  private String cut(String text, int length) {
    String shown =
        new String(Ascii.truncate(mask.apply(text), length, "...").getBytes(UTF_8), UTF_8);
    characters += shown.length();
    return shown;
  }
}
