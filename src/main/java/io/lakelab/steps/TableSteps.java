package io.lakelab.steps;

import com.google.common.base.Suppliers;
import io.cucumber.datatable.DataTable;
import io.cucumber.java.en.Then;
import io.lakelab.diagnosis.KnownFault;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Need;
import io.lakelab.engine.SqlSession;
import io.lakelab.input.CsvFile;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.LiteralRows;
import io.lakelab.table.Rows;
import io.lakelab.table.VisibleText;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a table holds. */
public record TableSteps(World world) {

  @Then("table {table} has {long} row(s)")
  @Usage(value = "Counts the rows in Spark.", example = "table \"orders\" has 3 rows")
  public void hasRows(String table, long count) {
    counts(Engine.SPARK, count, table);
  }

  @Then("table {table} has {long} row(s) where {string}")
  @Usage(
      value = "Counts the rows that meet a condition.",
      example = "table \"orders\" has 1 row where \"item = 'tea'\"")
  @Asks(Asks.Kind.FINAL_ROWS)
  public void hasRowsWhere(String table, long count, String condition) {
    String rows = "FROM %s WHERE %s".formatted(world.from(Engine.SPARK, table), condition);
    Expect.rowCount(
        count,
        world.ask(Engine.SPARK, "SELECT count(*) " + rows).count(),
        table + " where " + condition,
        () -> world.ask(Engine.SPARK, "SELECT * %s LIMIT 1000".formatted(rows)).rows());
  }

  @Then("table {table} has a row where {string}")
  @Usage(
      value = "At least one row meets a condition.",
      example = "table \"orders\" has a row where \"item = 'tea'\"")
  @Asks(Asks.Kind.FINAL_ROWS)
  public void hasARowWhere(String table, String condition) {
    String query =
        "SELECT * FROM %s WHERE %s LIMIT 1".formatted(world.from(Engine.SPARK, table), condition);
    if (world.ask(Engine.SPARK, query).rows().isEmpty()) {

      throw LakelabException.unmet("%s has no row where %s".formatted(table, condition));
    }
  }

  @Then("{engine} counts {long} row(s) in {table}")
  @Usage(
      value = "Counts the rows in either engine.",
      example = "Trino counts 3 rows in \"orders\"",
      needs = {})
  public void counts(Engine engine, long count, String table) {
    long found = world.ask(engine, "SELECT count(*) FROM " + world.from(engine, table)).count();
    Expect.count(count, found, table + " in " + engine.label(), "row");
  }

  @Then("table {table} has the columns:")
  @Usage(
      value = "These names and types, in this order.",
      example =
          "table \"orders\" has the columns:\n| id    | int          |\n| price | decimal(6,2) |")
  public void hasColumns(String table, DataTable columns) {
    String query = "SELECT * FROM %s LIMIT 0".formatted(world.from(Engine.SPARK, table));
    Expect.columns(columns, world.ask(Engine.SPARK, query).rows().columns(), table);
  }

  @Then("{engine} sees in {table}:")
  @Usage(
      value =
          "The engine reads exactly these rows. Spark reads through its cache, as it does for a"
              + " learner.",
      example = "Spark sees in \"orders\":\n| id | item |\n| 1  | tea  |",
      needs = {})
  public void sees(Engine engine, String table, DataTable rows) {
    LiteralRows expected = Expect.written(rows, world.lake(), engine);
    expectUnlessStale(
        engine,
        table,
        actual -> Expect.difference(expected, actual),
        table + " in " + engine.label());
  }

  @Then("table {table} holds the rows of {file}")
  @Usage(
      value =
          "Compares with a CSV file of expected rows among the fixtures, in which an empty cell is"
              + " NULL.",
      example = "table \"orders\" holds the rows of \"expected/orders.csv\"")
  public void holdsRowsOf(String table, String file) {
    expectUnlessStale(
        Engine.SPARK,
        table,
        actual ->
            Expect.difference(
                CsvFile.read(world.lab().fixtures().file(file), actual.names()).written(), actual),
        table + " against " + file);
  }

  @Then("Trino sees the same rows in {table} as Spark")
  @Usage(
      value = "Both engines read every row, and agree exactly.",
      example = "Trino sees the same rows in \"orders\" as Spark",
      needs = {Need.SPARK, Need.TRINO})
  public void enginesAgree(String table) {
    Supplier<Rows> trino =
        Suppliers.memoize(() -> all(world.lake().session(Engine.TRINO), Engine.TRINO, table));
    expectUnlessStale(
        Engine.SPARK,
        table,
        spark -> Comparison.EXACT.compare(spark, trino.get()),
        table + " in Spark (expected) and in Trino (found)");
  }

  @Then("table {table} has the property {string} set to {string}")
  @Usage(
      value = "Reads a table property from the catalog.",
      example = "table \"orders\" has the property \"write.format.default\" set to \"parquet\"",
      needs = {})
  public void hasProperty(String table, String key, String value) {
    String actual = world.lake().snapshots(table).metadata().properties().get(key);
    if (!value.equals(actual)) {
      throw LakelabException.unmet(
          "%s: expected the property %s to be \"%s\", found %s"
              .formatted(
                  table,
                  key,
                  VisibleText.visible(value),
                  actual == null ? "none" : '"' + VisibleText.visible(actual) + '"'));
    }
  }

  @Then("table {table} exists")
  @Usage(
      value = "The catalog has the table.",
      example = "table \"orders\" exists",
      needs = {})
  public void exists(String table) {
    if (world.lake().tableResolver().own(table).isEmpty()) {
      throw world.lake().tableResolver().missing(table);
    }
  }

  @Then("table {table} does not exist")
  @Usage(
      value = "The catalog has no such table.",
      example = "table \"drafts\" does not exist",
      needs = {})
  public void doesNotExist(String table) {
    if (world.lake().tableResolver().own(table).isPresent()) {
      throw LakelabException.unmet(
          "Expected no table \"%s\", but the catalog has one".formatted(table));
    }
  }

  /** Fails on a difference, and names Spark's cache if a session without one finds none. */
  private void expectUnlessStale(
      Engine engine, String table, Function<Rows, Difference> compare, String subject) {
    Difference difference = compare.apply(all(world.lake().session(engine), engine, table));
    if (!difference.isEmpty()
        && engine == Engine.SPARK
        && compare.apply(all(world.lake().inspector(), engine, table)).isEmpty()) {
      world.suspect(Optional.of(KnownFault.SPARK_CACHE.diagnosis()));
    }
    Expect.none(difference, subject);
  }

  private Rows all(SqlSession session, Engine engine, String table) {
    return session.run("SELECT * FROM " + world.from(engine, table)).rows();
  }
}
