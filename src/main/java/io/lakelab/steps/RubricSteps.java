package io.lakelab.steps;

import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Snapshots;
import io.lakelab.engine.TableResolver;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Comparison;
import io.lakelab.table.Rows;
import io.lakelab.timeline.Change;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finding a learner's table and its changes after the fact. */
public record RubricSteps(World world) {

  @Given("{table} is the table made from the upload {string}")
  @Usage(
      value =
          "If no table has this name, lets the one with the upload's columns stand in for it, so"
              + " that a wrong name costs its points once. An upload is a key in the bucket, or a"
              + " folder that ends in a slash.",
      example = "\"orders\" is the table made from the upload \"orders.csv\"")
  public void findTable(String name, String key) {

    TableResolver tableResolver = world.lake().tableResolver();
    if (tableResolver.own(name).isPresent()) {
      return;
    }
    List<Snapshots> tables =
        tableResolver.catalogTables().stream()
            .flatMap(table -> tableResolver.load(table).stream())
            .toList();

    // Someone who made no table has no points to review, even if the upload is missing too.
    List<UploadedFile> uploads = tables.isEmpty() ? List.of() : UploadedFile.at(world.lake(), key);
    Snapshots standIn =
        tables.stream()
            .filter(table -> uploads.stream().anyMatch(upload -> upload.hasNamesIn(table)))
            .max(
                Comparator.comparing(tableResolver::isOwn)
                    .thenComparing(table -> table.table().equalsIgnoreCase(name))
                    .thenComparingInt(table -> table.ancestry().size()))
            .orElseThrow(() -> tableResolver.missing(name));
    tableResolver.standIn(name, standIn.name());
  }

  @Given("the ingest of {table}")
  @Usage(
      value = "Selects the change that loaded the table. After a re-run, that is the last load.",
      example = "the ingest of \"orders\"")
  @Asks(Asks.Kind.LOAD)
  public void selectIngest(String table) {
    world.select(world.timeline(table).ingest());
  }

  @Given("the changes to {table} since its load")
  @Usage(
      value = "Selects the net effect of every snapshot since the load.",
      example = "the changes to \"orders\" since its load")
  @Asks(Asks.Kind.HISTORY)
  public void selectSinceLoad(String table) {
    select(world.timeline(table).sinceLoad(), "%s has not changed since its load".formatted(table));
  }

  @Given("the update to {table}")
  @Usage(
      value = "Selects the net effect of every snapshot since the load that rewrote rows.",
      example = "the update to \"orders\"")
  @Asks(Asks.Kind.HISTORY)
  public void selectUpdate(String table) {
    select(
        world.timeline(table).update(null), "No snapshot of %s has updated a row".formatted(table));
  }

  @Given("the update to {string} in {table}")
  @Usage(
      value = "The same, for the snapshots that changed one column.",
      example = "the update to \"price\" in \"orders\"")
  @Asks(Asks.Kind.HISTORY)
  public void selectUpdateOf(String column, String table) {
    select(
        world.timeline(table).update(column),
        "No snapshot of %s has updated %s".formatted(table, column));
  }

  @Given("the insert into {table} where {string}")
  @Usage(
      value =
          "Selects the latest snapshot that added such a row. `the added rows include` looks at the"
              + " earlier ones too.",
      example = "the insert into \"orders\" where \"id = 4\"")
  @Asks(Asks.Kind.INSERT)
  public void selectInsert(String table, String condition) {
    List<Change> inserts = world.timeline(table).inserts(condition);
    if (inserts.isEmpty()) {
      throw LakelabException.unmet(
          "No snapshot of %s has added a row where %s".formatted(table, condition));
    }
    world.selectAmong(inserts);
  }

  @Given("the delete from {table} where {string}")
  @Usage(
      value = "Selects the latest snapshot that removed such a row.",
      example = "the delete from \"orders\" where \"id = 4\"")
  @Asks(Asks.Kind.DELETE)
  public void selectDelete(String table, String condition) {
    select(
        world.timeline(table).delete(condition),
        "No snapshot of %s has removed a row where %s".formatted(table, condition));
  }

  @Then("no row of {table} has been updated")
  @Usage(
      value = "No snapshot since the load has rewritten a row.",
      example = "no row of \"orders\" has been updated")
  @Asks(Asks.Kind.HISTORY)
  public void neverUpdated(String table) {
    Change update = world.timeline(table).update(null).orElse(null);
    if (update != null) {
      throw LakelabException.unmet("%s has updated rows".formatted(update), update.difference());
    }
  }

  @Then("no row where {string} has been inserted into {table}")
  @Usage(
      value = "No snapshot since the load has added such a row.",
      example = "no row where \"id = 4\" has been inserted into \"orders\"")
  @Asks(Asks.Kind.HISTORY)
  public void neverInserted(String condition, String table) {
    List<Change> inserts = world.timeline(table).inserts(condition);
    if (!inserts.isEmpty()) {
      throw LakelabException.unmet(
          "%s has added a row where %s".formatted(inserts.get(0), condition),
          inserts.get(0).difference());
    }
  }

  @Then("table {table} has as many rows as were loaded, or up to {int} more")
  @Usage(
      value =
          "Every loaded row is still there, updated or not, beside some that were added while"
              + " exploring.",
      example = "table \"orders\" has as many rows as were loaded, or up to 5 more")
  @Asks(Asks.Kind.HISTORY)
  public void keptItsRows(String table, int more) {
    long loaded = world.timeline(table).ingest().rowsAfter().size();
    long now =
        world.ask(Engine.SPARK, "SELECT count(*) FROM " + world.from(Engine.SPARK, table)).count();
    if (now < loaded || now > loaded + more) {
      throw LakelabException.unmet(
          "%s was loaded with %d rows, and now has %d".formatted(table, loaded, now));
    }
    Rows lost = world.timeline(table).lostRows();
    Expect.none(
        Comparison.EXACT.compare(lost, new Rows(lost.columns())),
        "%s has as many rows as were loaded only because others were added. Of the loaded"
            .formatted(table));
  }

  private void select(Optional<Change> change, String otherwise) {
    world.select(change.orElseThrow(() -> LakelabException.unmet(otherwise)));
  }
}
