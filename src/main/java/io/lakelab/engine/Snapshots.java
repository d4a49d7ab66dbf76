package io.lakelab.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.lakelab.result.SnapshotHistory;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** A table's snapshots, as its catalog had them at one moment. */
@API(status = API.Status.STABLE)
public record Snapshots(TableResolver.Name name, TableMetadata metadata) {
  private static final long SMALL_RECORDS = 2000;
  private static final long SMALL_BYTES = 1 << 20;

  public String table() {
    return name.table();
  }

  /** Every snapshot that is still listed, oldest first. */
  public List<Snapshot> inOrder() {
    return metadata.snapshots().stream()
        .sorted(Comparator.comparingLong(Snapshot::timestampMillis))
        .toList();
  }

  public @Nullable Snapshot current() {
    return metadata.currentSnapshot();
  }

  /** The current snapshot and those of its ancestors that have not expired, oldest first. */
  public List<Snapshot> ancestry() {
    Snapshot current = current();
    return current == null
        ? List.of()
        : Lists.reverse(
            ImmutableList.copyOf(
                SnapshotUtil.ancestorsOf(current.snapshotId(), metadata::snapshot)));
  }

  /** The columns that the table had when the snapshot was made. */
  public Schema schemaOf(Snapshot snapshot) {
    return requireNonNullElse(metadata.schemasById().get(snapshot.schemaId()), metadata.schema());
  }

  /**
   * Whether a snapshot kept every earlier row. One that replaces a table calls itself an append
   * too.
   */
  public static boolean onlyAppends(Snapshot snapshot) {
    return snapshot.parentId() != null && snapshot.operation().equals("append");
  }

  /** A summary that gives no size shows nothing to be small. */
  static boolean isSmall(Snapshot snapshot) {
    long bytes = count(snapshot, "total-files-size");
    return bytes > 0 && bytes <= SMALL_BYTES && count(snapshot, "total-records") <= SMALL_RECORDS;
  }

  public static long count(Snapshot snapshot, String summaryKey) {
    return requireNonNullElse(Longs.tryParse(snapshot.summary().getOrDefault(summaryKey, "0")), 0L);
  }

  /** The engine that made a snapshot, in lower case, as it recorded itself. */
  public static String engineOf(Snapshot snapshot) {
    Map<String, String> summary = snapshot.summary();
    String byItsKeys =
        summary.containsKey("spark.app.id")
            ? "spark"
            : summary.containsKey("trino_query_id") ? "trino" : "unknown";
    return summary.getOrDefault("engine-name", byItsKeys).toLowerCase(Locale.ROOT);
  }

  /**
   * A query for a snapshot's rows under the columns of a later schema, followed through renames.
   */
  public String query(Lake lake, Snapshot snapshot, Schema as) {
    Schema own = schemaOf(snapshot);
    StringJoiner columns = new StringJoiner(", ");
    for (Types.NestedField column : as.columns()) {
      Types.NestedField earlier = own.findField(column.fieldId());
      String cell = earlier == null ? "NULL" : Engine.SPARK.quoted(earlier.name());
      columns.add(cell + " AS " + Engine.SPARK.quoted(column.name()));
    }
    String relation = lake.reader().snapshotRelation(name, snapshot);
    return "SELECT %s FROM %s".formatted(own.sameSchema(as) ? "*" : columns, relation);
  }

  /** An Iceberg type as Spark's SQL spells it. */
  public static String typeInSpark(Type type) {
    return switch (type.typeId()) {
      case TIMESTAMP -> type.toString().equals("timestamptz") ? "timestamp" : "timestamp_ntz";
      case UUID -> "string";
      case FIXED -> "binary";
      case LIST -> "array<%s>".formatted(typeInSpark(type.asListType().elementType()));
      case MAP ->
          "map<%s, %s>"
              .formatted(
                  typeInSpark(type.asMapType().keyType()),
                  typeInSpark(type.asMapType().valueType()));
      case STRUCT ->
          type.asStructType().fields().stream()
              .map(
                  field -> Engine.SPARK.identifier(field.name()) + ": " + typeInSpark(field.type()))
              .collect(joining(", ", "struct<", ">"));
      default -> type.toString();
    };
  }

  public SnapshotHistory history() {
    List<Snapshot> live = ancestry();
    return new SnapshotHistory(table(), inOrder().stream().map(one -> entry(one, live)).toList());
  }

  private static SnapshotHistory.Entry entry(Snapshot snapshot, List<Snapshot> live) {
    return new SnapshotHistory.Entry(
        String.valueOf(snapshot.snapshotId()),
        Objects.toString(snapshot.parentId(), null),
        snapshot.operation(),
        engineOf(snapshot),
        snapshot.summary().getOrDefault("total-records", "?"),
        live.contains(snapshot));
  }
}
