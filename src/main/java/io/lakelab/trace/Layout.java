package io.lakelab.trace;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.lakelab.engine.Engine;
import java.util.List;
import java.util.Locale;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.SortOrder;
import org.jspecify.annotations.Nullable;

/** A table's partitioning and sort order, as Spark's SQL spells them. */
public final class Layout {
  private Layout() {}

  /** Such as {@code months(ordered_at), bucket(8, id)}, or empty text. */
  public static String of(PartitionSpec spec) {
    return spec.fields().stream()
        .filter(field -> !field.transform().isVoid())
        .map(
            field ->
                term(field.transform().toString(), spec.schema().findColumnName(field.sourceId())))
        .collect(joining(", "));
  }

  /** Such as {@code amount DESC, id}, or empty text. */
  public static String of(SortOrder order) {
    return order.fields().stream()
        .map(
            field ->
                term(field.transform().toString(), order.schema().findColumnName(field.sourceId()))
                    + (field.direction() == SortDirection.DESC ? " DESC" : ""))
        .collect(joining(", "));
  }

  /** A layout's terms, alike for every way of writing them. */
  public static List<String> terms(String layout) {
    return Splitter.onPattern(",(?![^(]*\\))")
        .omitEmptyStrings()
        .splitToList(
            layout
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\s+asc\\b|[\\s`]", "")
                .replaceAll("\\b(year|month|day|hour)s\\(", "$1(")
                .replaceAll("\\bdate\\(", "day("));
  }

  private static String term(String transform, @Nullable String column) {
    String name = Engine.SPARK.identifier(String.valueOf(column));
    if (transform.equals("identity")) {
      return name;
    }
    return transform.contains("[")
        ? transform.replace('[', '(').replace("]", ", " + name + ")")
        : transform + "s(" + name + ")";
  }
}
