package io.lakelab.timeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.base.Suppliers;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import io.lakelab.history.RowOrigins;
import io.lakelab.history.RowSets;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * The step from one state of a table to a later one. The rows of both are read when first needed.
 *
 * @param isLoad whether there was nothing before it
 */
public record Change(
    Lake lake,
    Snapshots table,
    List<TableVersion> made,
    boolean isLoad,
    Supplier<String> earlierQuery,
    Effect effect) {
  /** From here on it is quicker to have Spark find the differing rows than to fetch them all. */
  private static final long LARGE_RECORDS = 100_000;

  /**
   * What a change did to the rows.
   *
   * @param setAsideBefore the earlier rows that a rubric's reading leaves out
   * @param setAside how many added rows a rubric's reading has left out of the difference
   */
  record Effect(
      Supplier<Rows> before,
      Supplier<Rows> after,
      Supplier<Difference> difference,
      Supplier<Rows> copies,
      Rows setAsideBefore,
      long setAside) {}

  /** The change that one snapshot made to an earlier one, or to an empty table. */
  public static Change of(Lake lake, Snapshots table, @Nullable Snapshot before, Snapshot after) {
    Schema columns = table.schemaOf(after);
    Supplier<String> queryAfter = () -> table.query(lake, after, columns);
    Supplier<String> queryBefore =
        () -> before == null ? queryAfter.get() + " LIMIT 0" : table.query(lake, before, columns);
    Supplier<Rows> rowsAfter = () -> lake.reader().fixedRows(queryAfter.get());
    Supplier<Rows> rowsBefore =
        () ->
            before == null
                ? new Rows(rowsAfter.get().columns())
                : lake.reader().fixedRows(queryBefore.get());
    boolean inSpark =
        before != null
            && Snapshots.count(before, "total-records") > LARGE_RECORDS
            && columns.columns().stream()
                .noneMatch(column -> column.type().toString().contains("map<"));
    Supplier<Difference> difference =
        Suppliers.memoize(
            () ->
                inSpark
                    ? compareInSpark(lake, columns, queryBefore.get(), queryAfter.get())
                    : Comparison.EXACT.compare(rowsBefore.get(), rowsAfter.get()));
    Supplier<Rows> copies =
        () -> RowOrigins.copiesIn(difference.get().between(rowsBefore.get(), rowsAfter.get()));

    return new Change(
        lake,
        table,
        List.of(new TableVersion(table, after)),
        before == null,
        queryBefore,
        new Effect(rowsBefore, rowsAfter, difference, copies, new Rows(List.of()), 0));
  }

  /** The engines that made the change, in lower case. */
  public Set<String> engines() {
    boolean onlyAppends =
        made.stream().map(TableVersion::snapshot).allMatch(Snapshots::onlyAppends);
    return made.stream()
        .filter(version -> onlyAppends || !Snapshots.onlyAppends(version.snapshot()))
        .map(version -> version.engine(lake))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * Whether Trino matched every row, which the rows hide if one already had the new value. Trino
   * writes only the rows that it matched, so then it has written all that the table holds.
   */
  public boolean matchedEveryRow() {
    return made.stream().anyMatch(this::isRewrittenByTrino);
  }

  private boolean isRewrittenByTrino(TableVersion version) {
    Snapshot snapshot = version.snapshot();
    return snapshot.parentId() != null
        && snapshot.operation().equals("overwrite")
        && version.engine(lake).equals("trino")
        && Snapshots.count(snapshot, "added-records")
            == lake.inspector().run("SELECT count(*) FROM " + version.relation(lake)).count();
  }

  /** The rows that are no longer there. An updated row is one removed and one added. */
  public Rows removed() {
    return difference().missing();
  }

  public Rows added() {
    return difference().extra();
  }

  /** The added rows that repeat rows which the table had. */
  public Rows copies() {
    return effect.copies().get();
  }

  /** How many more rows were added, which a rubric's reading has set aside. */
  public long setAside() {
    return effect.setAside();
  }

  /** Some rows without those that, but for one column, the reading has set aside beforehand. */
  public Rows withoutSetAside(Rows rows, String column) {
    Rows aside = effect.setAsideBefore();
    List<Integer> others =
        IntStream.range(0, aside.columns().size())
            .filter(i -> !aside.columns().get(i).isNamed(column))
            .boxed()
            .toList();
    return RowSets.minus(rows, RowSets.matching(rows, aside.select(others)));
  }

  /** All the rows that there were before the change. */
  public Rows rowsBefore() {
    return effect.before().get();
  }

  public Rows rowsAfter() {
    return effect.after().get();
  }

  /** The removed rows as the expected side, and the added as the actual. */
  public Difference difference() {
    return effect.difference().get();
  }

  /** A query for the rows before the change, under the columns after it. */
  public String queryBefore() {
    return earlierQuery.get();
  }

  /** Such as {@code cars (snapshot 2 of 4)}, numbered as the report's picture is. */
  @Override
  public String toString() {
    List<Snapshot> all = table.inOrder();
    List<Integer> numbers =
        Stream.of(made.get(0), made.get(made.size() - 1))
            .map(version -> all.indexOf(version.snapshot()) + 1)
            .distinct()
            .toList();
    return numbers.contains(0)
        ? table.table() + " (before a drop or an expiry)"
        : "%s (snapshot %s of %d)"
            .formatted(table.table(), Joiner.on(" to ").join(numbers), all.size());
  }

  /** Counts each row once against and once for the change, and fetches those that do not cancel. */
  private static Difference compareInSpark(Lake lake, Schema columns, String before, String after) {
    String names =
        columns.columns().stream()
            .map(column -> Engine.SPARK.quoted(column.name()))
            .collect(joining(", "));
    Rows net =
        lake.reader()
            .fixedRows(
                "SELECT %1$s, sum(_side) FROM (SELECT *, -1 AS _side FROM (%2$s) UNION ALL SELECT *, 1 FROM (%3$s)) GROUP BY %1$s HAVING sum(_side) <> 0"
                    .formatted(names, before, after));
    int width = columns.columns().size();
    Rows removed = new Rows(net.columns().subList(0, width));
    Rows added = new Rows(removed.columns());
    for (List<@Nullable Object> row : net) {
      long times = (Long) requireNonNull(row.get(width));
      for (long i = 0; i < Math.abs(times); i++) {
        (times < 0 ? removed : added).add(row.subList(0, width));
      }
    }
    return new Difference(Comparison.EXACT, removed, added, removed, added);
  }
}
