package io.lakelab.steps;

import com.google.common.collect.Lists;
import io.cucumber.java.en.Then;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.Snapshots;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.iceberg.types.Types;

/** A learner's table against the file that they uploaded. */
public record UploadSteps(World world) {

  @Then("the added rows are those of the upload {string}")
  @Usage(
      value =
          "Compares with the learner's own file, or with any file of a folder, under the types that"
              + " the table has.",
      example = "the added rows are those of the upload \"uploads/\"")
  public void addedRowsAreUploaded(String key) {
    Rows added = world.change().isLoad() ? world.change().rowsAfter() : world.change().added();
    List<UploadedFile> uploads = UploadedFile.at(world.lake(), key);
    if (uploads.stream().anyMatch(upload -> upload.compareWith(added).isEmpty())) {
      return;
    }
    if (uploads.stream().anyMatch(upload -> upload.mayBeReadOtherwise(added))) {
      throw new NotCheckableException(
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
      List<String> names = Lists.transform(columns(table), Types.NestedField::name);
      throw LakelabException.unmet(
          "%s has the columns %s, which are not those of an uploaded file".formatted(table, names));
    }
  }

  @Then("table {table} has types where the upload {string} has them")
  @Usage(
      value = "The table's columns are not all text, unless the file's are too.",
      example = "table \"orders\" has types where the upload \"uploads/\" has them")
  public void hasUploadedTypes(String table, String key) {
    if (isAllText(table)
        && uploadsNamedLike(table, key).stream().allMatch(UploadedFile::hasTypedColumn)) {
      throw LakelabException.unmet(
          "Every column of %s is text, although the file has other types".formatted(table));
    }
  }

  @Then("every column of {table} is text")
  @Usage(
      value = "For naming the mistake of reading without types.",
      example = "every column of \"orders\" is text",
      needs = {})
  public void allText(String table) {
    if (!isAllText(table)) {
      throw LakelabException.unmet("%s has a column that is not text".formatted(table));
    }
  }

  @Then("table {table} has {int} column(s)")
  @Usage(
      value = "Counts the columns.",
      example = "table \"orders\" has 1 column",
      needs = {})
  public void hasColumnCount(String table, int count) {
    Expect.count(count, columns(table).size(), table, "column");
  }

  private List<UploadedFile> uploadsNamedLike(String table, String key) {
    Snapshots snapshots = world.lake().snapshots(table);
    return UploadedFile.at(world.lake(), key).stream()
        .filter(upload -> upload.hasNamesIn(snapshots))
        .toList();
  }

  private boolean isAllText(String table) {
    return columns(table).stream().allMatch(column -> column.type().toString().equals("string"));
  }

  private List<Types.NestedField> columns(String table) {
    return world.lake().snapshots(table).metadata().schema().columns();
  }
}
