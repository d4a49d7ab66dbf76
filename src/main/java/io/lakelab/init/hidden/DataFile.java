package io.lakelab.init.hidden;

import com.fasterxml.jackson.core.JacksonException;
import io.lakelab.engine.Lake;
import io.lakelab.input.DataFormat;
import io.lakelab.input.TextFile;
import io.lakelab.result.LakelabException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A data file as cells of text, which can be written again in its own format. */
public interface DataFile {
  /** One row. A NULL is empty text. */
  record Row(int position, List<String> cells) {}

  List<String> names();

  List<Row> rows();

  /** Writes some of its rows, in this order and with these cells. All else stays as it was. */
  void write(List<Row> rows, Path target) throws IOException;

  /** Reads a file, unless its format is one that can only be copied. */
  static Optional<DataFile> read(Path file, Supplier<Lake> spark) {
    try {
      return switch (DataFormat.of(file.toString())) {
        case "csv" -> Optional.of(CsvData.read(file));
        case "json" -> Optional.of(JsonData.read(file));
        case "parquet" -> Optional.of(ParquetData.read(file, spark.get()));
        default -> Optional.empty();
      };
    } catch (JacksonException notJson) {
      return Optional.empty();
    } catch (IOException e) {
      throw LakelabException.badInput(
          "Cannot read %s: %s".formatted(TextFile.show(file), e.getMessage()));
    }
  }
}
