package io.lakelab.input;

import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The format that Spark reads a data file in. */
public final class DataFormat {
  /** The formats that the kit can compare a table with. */
  public static final Set<String> KNOWN = Set.of("csv", "json", "parquet");

  private static final Map<String, String> BY_ENDING =
      Map.of("tsv", "csv", "txt", "csv", "jsonl", "json", "ndjson", "json");

  private DataFormat() {}

  /** By the file's ending. One that is not known here is taken for a format's name. */
  public static String of(String file) {
    String ending = com.google.common.io.Files.getFileExtension(file).toLowerCase(Locale.ROOT);
    return BY_ENDING.getOrDefault(ending, ending);
  }
}
