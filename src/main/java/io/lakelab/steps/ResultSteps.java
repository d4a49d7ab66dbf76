package io.lakelab.steps;

import io.cucumber.datatable.DataTable;
import io.cucumber.java.en.Then;
import io.lakelab.result.LakelabException;
import io.lakelab.table.LiteralRows;
import io.lakelab.table.Rows;
import java.util.List;
import java.util.OptionalLong;

/** The result of the last read or statement. */
public record ResultSteps(World world) {
  private static final String SUBJECT = "The result";

  @Then("the result is:")
  @Usage(
      value = "Exactly these rows and columns, in any order.",
      example = "the result is:\n| id | item |\n| 1  | tea  |",
      needs = {})
  public void is(DataTable rows) {
    Expect.rows(written(rows), rows(), SUBJECT);
  }

  @Then("the result is, in this order:")
  @Usage(
      value = "The same, and in this order.",
      example = "the result is, in this order:\n| id |\n| 1  |\n| 2  |",
      needs = {})
  public void isInOrder(DataTable rows) {
    Expect.rowsInOrder(written(rows), rows(), SUBJECT);
  }

  @Then("the result includes:")
  @Usage(
      value = "These rows among others, judged on the columns given.",
      example = "the result includes:\n| item |\n| tea  |",
      needs = {})
  public void includes(DataTable rows) {
    Expect.included(written(rows), rows(), SUBJECT);
  }

  @Then("the result is {value}")
  @Usage(
      value = "One row of one column, with this value.",
      example = "the result is 12.5",
      needs = {})
  public void isValue(String value) {
    Expect.count(1, rows().columns().size(), SUBJECT, "column");
    Expect.rows(
        new LiteralRows(
            rows().names(), List.of(List.of(world.lake().expand(world.result().engine(), value)))),
        rows(),
        SUBJECT);
  }

  @Then("the result has {long} row(s)")
  @Usage(
      value = "Counts the rows.",
      example = "the result has 3 rows",
      needs = {})
  public void hasRows(long count) {
    Expect.rowCount(count, rows().size(), SUBJECT, this::rows);
  }

  @Then("the result has the columns:")
  @Usage(
      value = "These names and types, in this order, with types as Spark spells them.",
      example = "the result has the columns:\n| id   | int    |\n| item | string |",
      needs = {})
  public void hasColumns(DataTable columns) {
    Expect.columns(columns, rows().columns(), SUBJECT);
  }

  @Then("Trino reports {long} affected row(s)")
  @Usage(
      value =
          "The count that Trino gave for the last statement. Spark gives none; see the steps on"
              + " changes.",
      example = "Trino reports 1 affected row",
      needs = {})
  public void reportsAffected(long count) {
    OptionalLong affected = world.result().affected();
    if (affected.isEmpty()) {
      throw LakelabException.unmet(
          "The last statement was no write in Trino, so it reported no count");
    }
    Expect.count(count, affected.getAsLong(), "Trino", "affected row");
  }

  private Rows rows() {
    return world.result().rows();
  }

  private LiteralRows written(DataTable rows) {
    return Expect.written(rows, world.lake(), world.result().engine());
  }
}
