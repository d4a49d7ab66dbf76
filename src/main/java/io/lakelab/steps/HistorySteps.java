package io.lakelab.steps;

import io.cucumber.datatable.DataTable;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import io.lakelab.engine.Engine;
import io.lakelab.result.LakelabException;
import io.lakelab.result.SnapshotHistory;
import io.lakelab.table.Column;
import io.lakelab.table.LiteralRows;
import io.lakelab.table.Rows;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;

/** History and time travel. */
public record HistorySteps(World world) {

  @Then("the history of {table} is:")
  @Usage(
      value =
          "The current snapshot and its ancestors, oldest first, by any of `operation`, `engine`"
              + " and `records`.",
      example =
          "the history of \"orders\" is:\n"
              + "| operation | engine | records |\n"
              + "| append    | spark  | 3       |",
      needs = {})
  public void historyIs(String table, DataTable expected) {
    Rows history =
        new Rows(
            Stream.of("operation", "engine", "records")
                .map(name -> new Column(name, "string"))
                .toList());
    world.lake().snapshots(table).history().snapshots().stream()
        .filter(SnapshotHistory.Entry::live)
        .forEach(entry -> history.add(List.of(entry.operation(), entry.engine(), entry.records())));
    LiteralRows written = Expect.written(expected, world.lake(), Engine.SPARK);
    String subject = "The history of " + table;
    Expect.rowsInOrder(written, Expect.columnsOf(history, written.header(), subject), subject);
  }

  @Then("table {table} has {long} snapshot(s)")
  @Usage(
      value = "Counts every snapshot that the table still lists, on any branch.",
      example = "table \"orders\" has 2 snapshots",
      needs = {})
  public void hasSnapshots(String table, long count) {
    Expect.count(
        count, world.lake().snapshots(table).metadata().snapshots().size(), table, "snapshot");
  }

  @When("I query {table} as of its snapshot {int} in {engine}")
  @Usage(
      value =
          "Time travel to a snapshot, counted from the oldest in the history. The rows are the"
              + " result.",
      example = "I query \"orders\" as of its snapshot 1 in Trino",
      needs = {})
  public void queryAsOf(String table, int number, Engine engine) {
    world.run(
        engine,
        "SELECT * FROM %s FOR VERSION AS OF %d"
            .formatted(world.lake().table(engine, table), snapshot(table, number)));
  }

  @When("I roll {table} back to its snapshot {int}")
  @Usage(
      value = "Calls `rollback_to_snapshot` in Spark.",
      example = "I roll \"orders\" back to its snapshot 1",
      writes = true)
  public void rollBack(String table, int number) {
    world.run(
        Engine.SPARK,
        "CALL ${catalog}.system.rollback_to_snapshot('%s', %d)"
            .formatted(world.lake().nameOf(table), snapshot(table, number)));
  }

  private long snapshot(String table, int number) {
    List<Snapshot> ancestry = world.lake().snapshots(table).ancestry();
    if (number < 1 || number > ancestry.size()) {
      throw LakelabException.unmet(
          "%s has no snapshot %d: its history has %d".formatted(table, number, ancestry.size()));
    }
    return ancestry.get(number - 1).snapshotId();
  }
}
