package io.lakelab.handout.compare;

import io.lakelab.page.OutputParser;
import io.lakelab.page.OutputPart;
import io.lakelab.program.Output;
import io.lakelab.protocol.ValueCodec;
import io.lakelab.table.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a block put out, in the parts that a page's output has. A result is taken from its rows, and
 * only what the code printed itself is parsed.
 *
 * @param complete for each table that was shown in part, the table with all its rows
 */
record PrintedParts(List<OutputPart> parts, Map<OutputPart, OutputPart> complete) {
  static PrintedParts of(List<Output> outputs) {
    List<OutputPart> parts = new ArrayList<>();
    Map<OutputPart, OutputPart> complete = new HashMap<>();
    StringBuilder text = new StringBuilder();
    for (Output output : outputs) {
      if (output instanceof Output.Table table
          && table.style() != Output.Table.Style.OTHER
          && !table.rows().columns().isEmpty()) {
        parts.addAll(OutputParser.parse(text.toString().lines().toList()));
        text.setLength(0);
        OutputPart shown = part(table, table.shown(), table.isShortened());
        parts.add(shown);
        complete.put(shown, part(table, Integer.MAX_VALUE, table.more()));
      } else {
        text.append(output.text());
      }
    }
    parts.addAll(OutputParser.parse(text.toString().lines().toList()));
    return new PrintedParts(parts, complete);
  }

  private static OutputPart part(Output.Table table, int rows, boolean shortened) {
    return new OutputPart(
        table.style() == Output.Table.Style.SPARK ? OutputPart.Style.BOX : OutputPart.Style.CLI,
        table.rows().names().stream().map(String::strip).toList(),
        table.rows().first(rows).stream()
            .map(row -> row.stream().map(value -> cell(value, table.style())).toList())
            .toList(),
        shortened,
        0,
        table.text().stripTrailing().lines().toList());
  }

  /** A value as the engine's own tables spell it. */
  private static String cell(@Nullable Object value, Output.Table.Style style) {
    boolean spark = style == Output.Table.Style.SPARK;
    if (value instanceof String text) {
      return (spark ? text.replace("\t", "\\t").replace("\r", "\\r") : text)
          .replace("\n", "\\n")
          .strip();
    }
    return spark && value instanceof ByteBuffer binary
        ? "[" + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(ValueCodec.bytes(binary)) + "]"
        : Values.print(value);
  }
}
