package io.lakelab.result;

import com.google.common.base.Ascii;
import com.google.common.base.Stopwatch;
import io.lakelab.table.Rows;
import io.lakelab.table.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that was asked of an engine or of storage.
 *
 * @param rows how many rows came back or were affected, where that is known
 * @param preview the header and the first rows
 */
public record Statement(
    String engine, String text, long millis, @Nullable Long rows, List<List<String>> preview) {
  private static final int PREVIEW_ROWS = 10;
  private static final int PREVIEW_CHARACTERS = 200;

  public static Statement of(String engine, String text, Stopwatch watch) {
    return new Statement(engine, text, watch.elapsed().toMillis(), null, List.of());
  }

  public Statement affecting(long count) {
    return new Statement(engine, text, millis, count, List.of());
  }

  public Statement returning(Rows result) {
    if (result.columns().isEmpty()) {
      return this;
    }
    List<List<String>> lines = new ArrayList<>(List.of(result.names()));
    result
        .first(PREVIEW_ROWS)
        .forEach(row -> lines.add(row.stream().map(Statement::cell).toList()));
    return new Statement(engine, text, millis, result.size(), lines);
  }

  private static String cell(@Nullable Object value) {
    return Ascii.truncate(Secrets.mask(Values.print(value)), PREVIEW_CHARACTERS, "...");
  }
}
