package io.lakelab.steps;

import com.google.common.hash.HashCode;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.engine.Snapshots;
import io.lakelab.input.TextFile;
import io.lakelab.result.LakelabException;
import io.lakelab.storage.Location;
import io.lakelab.table.Rows;
import java.util.function.Function;
import org.apache.iceberg.Snapshot;

/** Files in storage. */
public record StorageSteps(World world) {

  @Given("{file} is in {bucket}")
  @Usage(
      value =
          "Uploads a fixture byte for byte, to the key that lab.yaml gives it or else under its own"
              + " name.",
      example = "\"orders.csv\" is in the bucket",
      needs = {},
      writes = true)
  public void upload(String file, Function<Lake, Location> bucket) {
    world.lake().storage().upload(world.lab().fixtures().file(file), location(file, bucket));
  }

  @Then("I can download {file} from {bucket}")
  @Usage(
      value = "The object can be read, and has the fixture's bytes.",
      example = "I can download \"orders.csv\" from the shared bucket",
      needs = {})
  public void canDownload(String file, Function<Lake, Location> bucket) {
    Location object = location(file, bucket);
    HashCode fixture = TextFile.sha256(world.lab().fixtures().file(file));
    if (!world.lake().storage().sha256(object).equals(fixture)) {

      throw LakelabException.unmet(
          "%s does not have the bytes of the fixture %s".formatted(object, file));
    }
  }

  @Then("I am refused {file} from {bucket}")
  @Usage(
      value = "Storage denies access. A missing object or a wrong key does not count.",
      example = "I am refused \"orders.csv\" from the bucket",
      needs = {})
  public void isRefused(String file, Function<Lake, Location> bucket) {
    Location object = location(file, bucket);
    ErrorSteps.expectRefusal(
        () -> world.lake().storage().sha256(object), "the download of " + object);
  }

  @Then("table {table} keeps its Parquet and metadata files in storage")
  @Usage(
      value =
          "The metadata file, the manifest list and every live data file are objects in storage,"
              + " and the data files are Parquet.",
      example = "table \"orders\" keeps its Parquet and metadata files in storage",
      needs = {Need.SPARK, Need.STOCK_SETTINGS})
  public void keepsFiles(String name) {
    Snapshots table = world.lake().snapshots(name);
    Rows files = dataFiles(table);
    Snapshot current = table.current();
    if (current == null || files.isEmpty()) {
      throw LakelabException.unmet("%s has no data files".formatted(name));
    }
    expectObject(table.metadata().metadataFileLocation(), "", "metadata file");
    expectObject(current.manifestListLocation(), "Obj", "Avro file");
    files.forEach(row -> expectObject(String.valueOf(row.get(0)), "PAR1", "Parquet file"));
  }

  @Then("table {table} has {long} data file(s)")
  @Usage(
      value = "Counts the live data files. The scenario runs with Spark's stock settings.",
      example = "table \"orders\" has 1 data file",
      needs = {Need.SPARK, Need.STOCK_SETTINGS})
  public void hasDataFiles(String name, long count) {
    Expect.count(count, dataFiles(world.lake().snapshots(name)).size(), name, "data file");
  }

  private Rows dataFiles(Snapshots table) {
    world.lake().tableResolver().requirePresent("A check of files");
    return world
        .lake()
        .inspector()
        .run(
            "SELECT file_path FROM %s.data_files"
                .formatted(table.name().in(world.lake(), Engine.SPARK)))
        .rows();
  }

  private void expectObject(String url, String magic, String kind) {
    String beginning =
        Location.parse(url)
            .filter(object -> !world.lake().endpoints().wasDeleted(object))
            .flatMap(object -> world.lake().storage().beginning(object, 4))
            .orElseThrow(
                () ->
                    LakelabException.unmet(
                        "The table's %s is not in storage: %s".formatted(kind, url)));
    if (!beginning.startsWith(magic)) {
      throw LakelabException.unmet("%s is no %s".formatted(url, kind));
    }
  }

  private Location location(String file, Function<Lake, Location> bucket) {
    return bucket.apply(world.lake()).resolve(world.lab().fixtures().key(file));
  }
}
