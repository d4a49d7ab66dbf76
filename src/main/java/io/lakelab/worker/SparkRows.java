package io.lakelab.worker;

import io.lakelab.protocol.Reply;
import io.lakelab.protocol.ValueCodec;
import io.lakelab.protocol.Wire;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Streams a DataFrame's columns and rows to the kit. */
final class SparkRows {
  private static final int BATCH_BYTES = 1 << 16;

  private SparkRows() {}

  static void sendHeader(Dataset<Row> frame, Wire wire) throws IOException {
    List<StructField> fields = List.of(frame.schema().fields());
    wire.send(
        new Reply.Header(
            fields.stream().map(StructField::name).toList(),
            fields.stream().map(SparkRows::typeOf).toList()));
  }

  static void send(Iterator<Row> rows, Wire wire) throws IOException {
    ByteArrayOutputStream batch = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(batch);

    while (rows.hasNext()) {
      ValueCodec.write(out, plain(rows.next()));
      if (batch.size() >= BATCH_BYTES) {
        wire.send(new Reply.Batch(batch.toByteArray()));
        batch.reset();
      }
    }
    wire.send(new Reply.Batch(batch.toByteArray()));
  }

  /**
   * The Spark Connect client spells out the default collation, which Spark itself leaves unsaid.
   */
  private static String typeOf(StructField field) {
    return field.dataType().catalogString().replace(" collate UTF8_BINARY", "");
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Row row) {
      List<@Nullable Object> cells = new ArrayList<>(row.size());
      for (int i = 0; i < row.size(); i++) {
        cells.add(plain(row.get(i)));
      }
      return cells;
    } else if (value instanceof scala.collection.Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (Object element : elements(map)) {
        Tuple2<?, ?> entry = (Tuple2<?, ?>) element;
        entries.put(plain(entry._1()), plain(entry._2()));
      }
      return entries;
    } else if (value instanceof scala.collection.Iterable<?> array) {
      return elements(array).stream().map(SparkRows::plain).toList();
    } else if (value instanceof Timestamp timestamp) {
      return timestamp.toInstant();
    } else if (value instanceof Date date) {
      return date.toLocalDate();
    }
    return value;
  }

  /** Scala's own converters live in different classes in 2.12 and 2.13. */
  private static List<Object> elements(scala.collection.Iterable<?> collection) {
    List<Object> elements = new ArrayList<>();
    scala.collection.Iterator<?> iterator = collection.iterator();
    while (iterator.hasNext()) {
      elements.add(iterator.next());
    }
    return elements;
  }
}
