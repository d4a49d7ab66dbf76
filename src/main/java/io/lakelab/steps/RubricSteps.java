package io.lakelab.steps;

import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.lakelab.engine.Absent;
import io.lakelab.engine.Change;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Lens;
import io.lakelab.engine.Snapshots;
import io.lakelab.engine.Timeline;
import io.lakelab.result.Problem;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.jspecify.annotations.Nullable;

/** Finding a learner's table and its changes after the fact. */
public final class RubricSteps {
  private static final int MOST_TABLES = 200;

  private final World world;
  private final Lake lake;
  private final Map<String, String> uploadKeys = new HashMap<>();

  public RubricSteps(World world) {
    this.world = world;
    this.lake = world.lake();
  }

  @Given("{table} is the table made from the upload {string}")
  @Usage(
      value =
          "If no table has this name, lets the one with the upload's columns stand in for it, so"
              + " that a wrong name costs its points once. An upload is a key in the bucket, or a"
              + " folder that ends in a slash.",
      example = "\"orders\" is the table made from the upload \"orders.csv\"")
  public void findTable(String name, String key) {
    uploadKeys.put(name, key);
    Lens lens = lake.lens();
    if (lens.own(name).isPresent()) {
      return;
    }
    List<Snapshots> tables =
        lake.catalog().namespaces().stream()
            .flatMap(
                namespace ->
                    lake.catalog().tables(namespace).stream()
                        .map(table -> new Lens.Name(namespace, table)))
            .limit(MOST_TABLES)
            .flatMap(table -> lens.load(table).stream())
            .toList();
    List<List<String>> headers =
        tables.isEmpty() ? List.of() : Upload.at(lake, key).stream().map(Upload::names).toList();
    Snapshots standIn =
        tables.stream()
            .filter(
                table ->
                    headers.stream()
                        .anyMatch(
                            header ->
                                header.stream()
                                    .allMatch(
                                        column ->
                                            table
                                                    .metadata()
                                                    .schema()
                                                    .caseInsensitiveFindField(column)
                                                != null)))
            .max(
                Comparator.comparing((Snapshots table) -> table.table().equalsIgnoreCase(name))
                    .thenComparingInt(table -> table.ancestry().size()))
            .orElseThrow(() -> lens.missing(name));
    lens.standIn(name, standIn.name());
  }

  @Given("the ingest of {table}")
  @Usage(
      value = "Selects the change that loaded the table. After a re-run, that is the last load.",
      example = "the ingest of \"orders\"")
  public void selectIngest(String table) {
    world.select(timeline(table).ingest());
  }

  @Given("the changes to {table} since its load")
  @Usage(
      value = "Selects the net effect of every snapshot since the load.",
      example = "the changes to \"orders\" since its load")
  public void selectSinceLoad(String table) {
    world.select(
        timeline(table)
            .sinceLoad()
            .orElseThrow(
                () -> Problem.unmet("%s has not changed since its load".formatted(table))));
  }

  @Given("the update to {table}")
  @Usage(
      value = "Selects the net effect of every snapshot since the load that rewrote rows.",
      example = "the update to \"orders\"")
  public void selectUpdate(String table) {
    world.select(
        timeline(table)
            .update(null)
            .orElseThrow(
                () -> Problem.unmet("No snapshot of %s has updated a row".formatted(table))));
  }

  @Given("the update to {string} in {table}")
  @Usage(
      value = "The same, for the snapshots that changed one column.",
      example = "the update to \"price\" in \"orders\"")
  public void selectUpdateOf(String column, String table) {
    world.select(
        timeline(table)
            .update(column)
            .orElseThrow(
                () -> Problem.unmet("No snapshot of %s has updated %s".formatted(table, column))));
  }

  @Given("the insert into {table} where {string}")
  @Usage(
      value =
          "Selects the latest snapshot that added such a row. `the added rows include` looks at the"
              + " earlier ones too.",
      example = "the insert into \"orders\" where \"id = 4\"")
  public void selectInsert(String table, String condition) {
    List<Change> inserts = timeline(table).inserts(condition);
    if (inserts.isEmpty()) {
      throw Problem.unmet("No snapshot of %s has added a row where %s".formatted(table, condition));
    }
    world.selectAmong(inserts);
  }

  @Given("the delete from {table} where {string}")
  @Usage(
      value = "Selects the latest snapshot that removed such a row.",
      example = "the delete from \"orders\" where \"id = 4\"")
  public void selectDelete(String table, String condition) {
    world.select(
        timeline(table)
            .delete(condition)
            .orElseThrow(
                () ->
                    Problem.unmet(
                        "No snapshot of %s has removed a row where %s"
                            .formatted(table, condition))));
  }

  @Then("no row of {table} has been updated")
  @Usage(
      value = "No snapshot since the load has rewritten a row.",
      example = "no row of \"orders\" has been updated")
  public void neverUpdated(String table) {
    timeline(table)
        .update(null)
        .ifPresent(
            update -> {
              throw Problem.unmet("%s has updated rows".formatted(update), update.difference());
            });
  }

  @Then("no row where {string} has been inserted into {table}")
  @Usage(
      value = "No snapshot since the load has added such a row.",
      example = "no row where \"id = 4\" has been inserted into \"orders\"")
  public void neverInserted(String condition, String table) {
    timeline(table).inserts(condition).stream()
        .findFirst()
        .ifPresent(
            insert -> {
              throw Problem.unmet(
                  "%s has added a row where %s".formatted(insert, condition), insert.difference());
            });
  }

  @Then("the added rows are those of the upload {string}")
  @Usage(
      value =
          "Compares with the learner's own file, or with any file of a folder, under the types that"
              + " the table has.",
      example = "the added rows are those of the upload \"uploads/\"")
  public void addedRowsAreUploaded(String key) {
    Rows added = world.change().isLoad() ? world.change().rowsAfter() : world.change().added();
    List<Upload> uploads = Upload.at(lake, key);
    if (uploads.stream().anyMatch(upload -> upload.compareWith(added).isEmpty())) {
      return;
    }
    if (uploads.stream().anyMatch(upload -> upload.mayBeReadOtherwise(added))) {
      throw new Absent(
          "The upload seems to have been read with options of the learner's own, such as a date"
              + " format");
    }
    List<Difference> differences =
        uploads.stream().map(upload -> upload.compareWith(added)).toList();
    Expect.none(
        Collections.min(
            differences,
            Comparator.comparingLong(
                difference -> difference.missing().size() + difference.extra().size())),
        "%s against the uploaded file".formatted(world.change()));
  }

  @Then("table {table} has the column names of the upload {string}")
  @Usage(
      value = "The table has a column for each name in the file's header.",
      example = "table \"orders\" has the column names of the upload \"uploads/\"")
  public void hasUploadedNames(String table, String key) {
    if (uploadsNamedLike(table, key).isEmpty()) {
      throw Problem.unmet(
          "%s has the columns %s, which are not those of an uploaded file"
              .formatted(
                  table,
                  lake.snapshots(table).metadata().schema().columns().stream()
                      .map(column -> column.name())
                      .toList()));
    }
  }

  @Then("table {table} has types where the upload {string} has them")
  @Usage(
      value = "The table's columns are not all text, unless the file's are too.",
      example = "table \"orders\" has types where the upload \"uploads/\" has them")
  public void hasUploadedTypes(String table, String key) {
    if (isAllText(table)
        && uploadsNamedLike(table, key).stream().allMatch(Upload::hasTypedColumn)) {
      throw Problem.unmet(
          "Every column of %s is text, although the file has other types".formatted(table));
    }
  }

  @Then("table {table} has as many rows as were loaded, or up to {int} more")
  @Usage(
      value =
          "The table has not been emptied or loaded again since, give or take some rows added while"
              + " exploring.",
      example = "table \"orders\" has as many rows as were loaded, or up to 5 more")
  public void keptItsRows(String table, int more) {
    long loaded = timeline(table).ingest().rowsAfter().size();
    long now =
        world
            .ask(Engine.SPARK, "SELECT count(*) FROM " + lake.lens().from(Engine.SPARK, table))
            .count();
    if (now < loaded || now > loaded + more) {
      throw Problem.unmet(
          "%s was loaded with %d rows, and now has %d".formatted(table, loaded, now));
    }
  }

  @Then("every column of {table} is text")
  @Usage(
      value = "For naming the mistake of reading without types.",
      example = "every column of \"orders\" is text",
      needs = {})
  public void allText(String table) {
    if (!isAllText(table)) {
      throw Problem.unmet("%s has a column that is not text".formatted(table));
    }
  }

  @Then("table {table} has {int} column(s)")
  @Usage(
      value = "Counts the columns.",
      example = "table \"orders\" has 1 column",
      needs = {})
  public void hasColumnCount(String table, int count) {
    Expect.count(
        count, lake.snapshots(table).metadata().schema().columns().size(), table, "column");
  }

  private List<Upload> uploadsNamedLike(String table, String key) {
    Schema schema = lake.snapshots(table).metadata().schema();
    return Upload.at(lake, key).stream()
        .filter(
            upload ->
                upload.names().stream()
                    .allMatch(name -> schema.caseInsensitiveFindField(name) != null))
        .toList();
  }

  private boolean isAllText(String table) {
    return lake.snapshots(table).metadata().schema().columns().stream()
        .allMatch(column -> column.type().toString().equals("string"));
  }

  private Timeline timeline(String table) {
    return new Timeline(
        lake, lake.snapshots(table), rows -> isUploaded(rows, uploadKeys.get(table)));
  }

  private boolean isUploaded(Rows rows, @Nullable String key) {
    try {
      return key != null
          && Upload.at(lake, key).stream().anyMatch(upload -> upload.compareWith(rows).isEmpty());
    } catch (Absent noUpload) {
      return false;
    }
  }
}
