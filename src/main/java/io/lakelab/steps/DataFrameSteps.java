package io.lakelab.steps;

import static java.util.Objects.requireNonNullElse;

import io.cucumber.datatable.DataTable;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.When;
import io.lakelab.diagnosis.CsvMisreads;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.spark.SparkClient;
import io.lakelab.input.DataFormat;
import io.lakelab.lab.Fixtures;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Column;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reading files and making tables. */
public final class DataFrameSteps {

  private final World world;
  private final Lake lake;
  private final Set<String> made = new HashSet<>();
  private @Nullable SparkClient reader;

  public DataFrameSteps(World world) {
    this.world = world;
    this.lake = world.lake();
  }

  @Given("I create the namespace")
  @Usage(
      value =
          "Creates the scenario's namespace in Spark. The steps that write a DataFrame do so by"
              + " themselves.",
      example = "I create the namespace",
      writes = true)
  public void createNamespace() {
    create(lake.namespace());
  }

  private void create(String namespace) {
    lake.ask(
        Engine.SPARK,
        "CREATE NAMESPACE IF NOT EXISTS ${catalog}." + Engine.SPARK.identifier(namespace));
    made.add(namespace);
  }

  @When("I read {file}")
  @Usage(
      value =
          "Reads an uploaded CSV, Parquet or JSON file, by its ending. The DataFrame is the"
              + " result.",
      example = "I read \"orders.parquet\"")
  public void read(String file) {
    read(file, Map.of());
  }

  @When("I read {file} with:")
  @Usage(
      value =
          "The same, with reader options. `format` overrides the ending, and `schema` declares the"
              + " columns.",
      example = "I read \"orders.csv\" with:\n| header | true |")
  public void readWith(String file, DataTable options) {
    read(file, Expect.pairs(options, lake));
  }

  @When("I write it to table {table}")
  @Usage(
      value = "Calls `writeTo(table).createOrReplace()` on the DataFrame.",
      example = "I write it to table \"orders\"",
      writes = true)
  public void write(String table) {
    write(table, Map.of());
  }

  @When("I write it to table {table} with properties:")
  @Usage(
      value = "The same, with table properties.",
      example =
          "I write it to table \"orders\" with properties:\n| write.format.default | parquet |",
      writes = true)
  public void writeWith(String table, DataTable properties) {
    write(table, Expect.pairs(properties, lake));
  }

  @When("I ingest {file} into table {table}")
  @Usage(
      value = "Reads a file and writes it to a table.",
      example = "I ingest \"orders.parquet\" into table \"orders\"",
      writes = true)
  public void ingest(String file, String table) {
    read(file);
    write(table);
  }

  @When("I ingest {file} into table {table} with:")
  @Usage(
      value = "The same, with reader options.",
      example =
          "I ingest \"orders.csv\" into table \"orders\" with:\n"
              + "| header      | true |\n"
              + "| inferSchema | true |",
      writes = true)
  public void ingestWith(String file, String table, DataTable options) {
    readWith(file, options);
    write(table);
  }

  @When("I register it as temp view {table}")
  @Usage(
      value = "Calls `createOrReplaceTempView` on the DataFrame.",
      example = "I register it as temp view \"recent\"")
  public void createTempView(String view) {
    frame().createTempView(view);
  }

  private void read(String file, Map<String, String> given) {
    Map<String, String> options = new LinkedHashMap<>(given);
    String format =
        requireNonNullElse(
            options.remove("format"), DataFormat.of(file.replaceFirst("(?i)\\.gz$", "")));

    SparkClient session = lake.spark();
    Fixtures fixtures = world.lab().fixtures();
    String path = lake.folder().resolve(fixtures.key(file)).toString();
    List<Column> columns = session.read(format, path, options);
    world.suspect(
        format.equals("csv") ? CsvMisreads.of(fixtures.file(file), columns) : Optional.empty());

    world.resultIs(session::collect);
    reader = session;
  }

  private void write(String table, Map<String, String> properties) {
    if (!made.contains(lake.nameOf(table).namespace())) {
      create(lake.nameOf(table).namespace());
    }
    frame().createOrReplace(lake.table(Engine.SPARK, table), properties);
    world.selectCommit();
  }

  private SparkClient frame() {
    if (!lake.spark().equals(reader)) {
      throw LakelabException.unmet(
          "There is no DataFrame: no step has read a file in this Spark session.");
    }
    return lake.spark();
  }
}
