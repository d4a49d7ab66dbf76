package io.lakelab.init.hidden;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.result.Secrets;
import io.lakelab.storage.Location;
import io.lakelab.table.Column;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** A Parquet file, which Spark reads and writes. Its numbers and texts are cells. */
record ParquetData(
    Lake lake, Location upload, List<Column> columns, List<String> names, List<Row> rows)
    implements DataFile {
  static ParquetData read(Path file, Lake lake) {
    Location upload = lake.folder().resolve(Secrets.randomHex(6) + ".parquet");
    lake.storage().upload(file, upload);
    List<Column> columns = lake.spark().read("parquet", upload.toString(), Map.of());
    List<String> names =
        columns.stream()
            .filter(column -> column.family().matches("number|text"))
            .map(Column::name)
            .toList();
    String cells =
        names.stream()
            .map(name -> ", coalesce(string(%s), '')".formatted(Engine.SPARK.quoted(name)))
            .collect(joining());
    List<Row> rows = new ArrayList<>();
    for (List<@Nullable Object> row :
        lake.spark().run("SELECT 0%s FROM parquet.`%s`".formatted(cells, upload)).rows()) {
      rows.add(
          new Row(
              rows.size(),
              row.stream().skip(1).map(cell -> String.valueOf(cell).intern()).toList()));
    }
    return new ParquetData(lake, upload, columns, names, rows);
  }

  /** The new cells go to Spark as JSON, and are joined to the file's rows by position. */
  @Override
  public void write(List<Row> chosen, Path target) throws IOException {
    Location folder = lake.folder().resolve(Secrets.randomHex(6) + "/");
    ObjectMapper json = new ObjectMapper();
    try (Writer edits = Files.newBufferedWriter(target)) {
      for (int i = 0; i < chosen.size(); i++) {
        edits
            .append(
                json.writeValueAsString(
                    Map.of(
                        "place",
                        i,
                        "source",
                        chosen.get(i).position(),
                        "cells",
                        chosen.get(i).cells())))
            .append('\n');
      }
    }
    lake.storage().upload(target, folder.resolve("edits.json"));
    lake.spark()
        .read(
            "json",
            folder.resolve("edits.json").toString(),
            Map.of("schema", "place INT, source INT, cells ARRAY<STRING>"));
    lake.spark().createTempView("edits");
    lake.spark()
        .run(
            """
            INSERT OVERWRITE DIRECTORY '%s' USING parquet
            SELECT /*+ COALESCE(1) */ * FROM (
              SELECT %s FROM edits e JOIN (
                SELECT *, row_number() OVER (ORDER BY monotonically_increasing_id()) - 1 AS _source FROM parquet.`%s`) f
              ON e.source = f._source ORDER BY e.place LIMIT %d)
            """
                .formatted(
                    folder.resolve("out"),
                    columns.stream().map(this::cell).collect(joining(", ")),
                    upload,
                    chosen.size()));
    lake.storage().download(lake.storage().list(folder.resolve("out/part-"), 1).get(0), target);
  }

  private String cell(Column column) {
    String own = "f." + Engine.SPARK.quoted(column.name());
    int position = names.indexOf(column.name());
    return position < 0
        ? own
        : "IF(%s IS NULL, NULL, CAST(e.cells[%d] AS %s)) AS %s"
            .formatted(own, position, column.type(), Engine.SPARK.quoted(column.name()));
  }
}
