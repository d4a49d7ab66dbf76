package io.lakelab.steps;

import com.google.common.collect.Maps;
import io.cucumber.java.en.Then;
import io.lakelab.engine.Engine;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Comparison;
import io.lakelab.table.Rows;
import io.lakelab.trace.Layout;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/** How a table is laid out, and what holds of its rows as a whole. */
public record LayoutSteps(World world) {
  @Then("table {table} is partitioned by {string}")
  @Usage(
      value = "By exactly these columns, times and buckets, in any order.",
      example = "table \"orders\" is partitioned by \"days(ordered_at), bucket(8, id)\"",
      needs = {})
  public void isPartitioned(String table, String wanted) {
    expectPartitioning(table, wanted, List.of(metadata(table).spec()));
  }

  @Then("table {table} has been partitioned by {string}")
  @Usage(
      value = "The same, now or before its partitioning was changed.",
      example = "table \"orders\" has been partitioned by \"months(ordered_at)\"",
      needs = {})
  public void wasPartitioned(String table, String wanted) {
    expectPartitioning(table, wanted, metadata(table).specs());
  }

  @Then("table {table} is sorted by {string}")
  @Usage(
      value = "The table's sort order, as WRITE ORDERED BY sets it.",
      example = "table \"orders\" is sorted by \"price DESC, id\"",
      needs = {})
  public void isSorted(String table, String wanted) {
    String found = Layout.of(metadata(table).sortOrder());
    if (!Layout.terms(found).equals(Layout.terms(wanted))) {
      throw differs(table, "sorted", wanted, found);
    }
  }

  @Then("table {table} has the tag {label}")
  @Usage(
      value = "The table has a tag of this name.",
      example = "table \"orders\" has the tag \"monday\"",
      needs = {})
  public void hasTag(String table, String name) {
    expectRef(table, name, "tag", SnapshotRef::isTag);
  }

  @Then("table {table} has the branch {label}")
  @Usage(
      value = "The table has a branch of this name.",
      example = "table \"orders\" has the branch \"audit\"",
      needs = {})
  public void hasBranch(String table, String name) {
    expectRef(table, name, "branch", SnapshotRef::isBranch);
  }

  @Then("table {table} has one row for each {string}")
  @Usage(
      value = "No two rows have the same values in these columns, and the table is not empty.",
      example = "table \"orders\" has one row for each \"id\"")
  public void isUnique(String table, String columns) {
    String from = world.from(Engine.SPARK, table);
    if (world.ask(Engine.SPARK, "SELECT count(*) FROM " + from).count() == 0) {
      throw LakelabException.unmet("%s is empty".formatted(table));
    }
    Rows repeated =
        world
            .ask(
                Engine.SPARK,
                "SELECT %s, count(*) AS times FROM %s GROUP BY %1$s HAVING count(*) > 1"
                    .formatted(columns, from))
            .rows();
    if (!repeated.isEmpty()) {
      throw LakelabException.unmet(
          "%s has more than one row for some values of %s".formatted(table, columns),
          Comparison.EXACT.compare(new Rows(repeated.columns()), repeated));
    }
  }

  @Then("table {table} holds the rows of this query:")
  @Usage(
      value = "The table and a query in Spark have the same columns and rows.",
      example =
          "table \"totals\" holds the rows of this query:\n"
              + "\"\"\"\n"
              + "SELECT item, sum(price) AS total FROM ${catalog}.${namespace}.orders GROUP BY"
              + " item\n"
              + "\"\"\"")
  public void holdsQuery(String table, String query) {
    Rows found = world.ask(Engine.SPARK, "SELECT * FROM " + world.from(Engine.SPARK, table)).rows();
    // As a subquery it can only read.
    world.run(Engine.SPARK, "SELECT * FROM (%s\n)".formatted(query.strip().replaceFirst(";$", "")));
    Expect.none(
        Comparison.TOLERANT.compare(world.result().rows(), found), table + " against the query");
  }

  private void expectPartitioning(String table, String wanted, List<PartitionSpec> specs) {
    if (specs.stream()
        .noneMatch(
            spec ->
                Set.copyOf(Layout.terms(Layout.of(spec)))
                    .equals(Set.copyOf(Layout.terms(wanted))))) {
      throw differs(table, "partitioned", wanted, Layout.of(metadata(table).spec()));
    }
  }

  private void expectRef(String table, String name, String kind, Predicate<SnapshotRef> isOfKind) {
    Set<String> names = Maps.filterValues(metadata(table).refs(), isOfKind::test).keySet();
    if (names.stream().noneMatch(name::equalsIgnoreCase)) {
      throw LakelabException.unmet(
          "%s has no %s %s. It has: %s"
              .formatted(table, kind, name, names.isEmpty() ? "none" : String.join(", ", names)));
    }
  }

  private TableMetadata metadata(String table) {
    return world.lake().snapshots(table).metadata();
  }

  private static LakelabException differs(String table, String how, String wanted, String found) {
    return LakelabException.unmet(
        "%s should be %s by %s, and is %s"
            .formatted(
                table,
                how,
                wanted.isEmpty() ? "nothing" : wanted,
                found.isEmpty() ? "not " + how : how + " by " + found));
  }
}
