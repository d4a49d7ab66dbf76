package io.lakelab.steps;

import com.google.common.collect.Lists;
import io.cucumber.datatable.DataTable;
import io.cucumber.java.en.Then;
import io.lakelab.engine.Engine;
import io.lakelab.history.RowSets;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Column;
import io.lakelab.table.Comparison;
import io.lakelab.table.Difference;
import io.lakelab.table.LiteralRows;
import io.lakelab.table.Rows;
import io.lakelab.table.Values;
import io.lakelab.table.VisibleText;
import io.lakelab.timeline.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What changed between two snapshots. */
public record ChangeSteps(World world) {

  @Then("{long} row(s) has/have changed")
  @Usage(
      value = "This many rows now hold other values, and the table has as many rows as before.",
      example = "1 row has changed")
  public void changed(long count) {
    expectCounts(count, count, "change");
  }

  @Then("{long} row(s) has/have been added")
  @Usage(
      value = "This many rows are new, and every earlier row is as it was.",
      example = "1 row has been added")
  public void added(long count) {
    expectCounts(0, count, "be added");
    if (count == 0) {
      // The step states a limit, which no reading may set aside.
      Expect.count(0, world.change().setAside(), world.change().toString(), "added row");
    }
  }

  @Then("{long} row(s) has/have been deleted")
  @Usage(
      value = "This many rows are gone, and every other row is as it was.",
      example = "1 row has been deleted")
  public void deleted(long count) {
    expectCounts(count, 0, "be deleted");
  }

  @Then("the added rows are:")
  @Usage(
      value = "The rows that are new, or that an update left.",
      example = "the added rows are:\n| id | item |\n| 4  | tea  |")
  public void addedRowsAre(DataTable rows) {
    Expect.rows(
        Expect.written(rows, world.lake(), Engine.SPARK),
        world.change().added(),
        "Added to " + world.change());
  }

  @Then("the added rows include:")
  @Usage(
      value = "These rows among the added ones, judged on the columns given.",
      example = "the added rows include:\n| item |\n| tea  |")
  public void addedRowsInclude(DataTable rows) {
    Rows added = world.change().added().filter(row -> true);
    world.otherChanges().stream()
        .map(Change::added)
        .filter(other -> other.columns().equals(added.columns()))
        .forEach(other -> other.forEach(added::add));
    Expect.included(
        Expect.written(rows, world.lake(), Engine.SPARK),
        added,
        "What was added to " + world.change());
  }

  @Then("the added rows have the columns:")
  @Usage(
      value =
          "The columns that the table had at the change, in any order and with others beside them."
              + " A type may be just `number` or `text`.",
      example = "the added rows have the columns:\n| id    | int    |\n| price | double |")
  public void addedRowsHaveColumns(DataTable columns) {
    Rows added = world.change().added();
    List<Column> wanted = Expect.schema(columns);
    List<Column> found =
        Comparison.align(added, Lists.transform(wanted, Column::name)).orElse(added).columns();
    Expect.columns(
        columns,
        Lists.transform(found, column -> asWanted(column, wanted)),
        world.change().toString());
  }

  /** A column whose type is of the family that the step names passes for just that. */
  private static Column asWanted(Column found, List<Column> wanted) {
    return wanted.stream()
        .filter(other -> other.isNamed(found.name()) && other.type().equals(found.family()))
        .findFirst()
        .orElse(found);
  }

  @Then("some rows are as they were")
  @Usage(
      value = "The change has spared at least one row, as one with a WHERE does.",
      example = "some rows are as they were")
  public void someRowsSpared() {
    Change change = world.change();
    if (change.removed().size() == change.rowsBefore().size() || change.matchedEveryRow()) {
      throw LakelabException.unmet(
          "%s: every row has changed (shown: before as expected, after as found)".formatted(change),
          change.difference());
    }
  }

  @Then("the deleted rows are:")
  @Usage(
      value = "The rows that are gone, or that an update replaced.",
      example = "the deleted rows are:\n| id | item |\n| 4  | tea  |")
  public void deletedRowsAre(DataTable rows) {
    Expect.rows(
        Expect.written(rows, world.lake(), Engine.SPARK),
        world.change().removed(),
        "Deleted from " + world.change());
  }

  @Then("{string} {value} has become {value}")
  @Usage(
      value =
          "Every changed row that held the first value now holds the second, and there is such a"
              + " row.",
      example = "\"price\" 2.5 has become 5.0")
  public void hasBecome(String name, String from, String to) {
    Change change = world.change();
    int position = position(change.added(), name);
    Column column = change.added().columns().get(position);
    Object before = LiteralRows.value(from, column);
    Object after = LiteralRows.value(to, column);
    Rows expected = new Rows(change.added().columns());
    for (List<@Nullable Object> row : change.removed()) {
      if (Values.meets(before, row.get(position))) {
        row.set(position, after);
        expected.add(row);
      }
    }

    if (expected.isEmpty()) {
      throw LakelabException.unmet(
          "%s: no row in which %s was %s has changed".formatted(change, column.name(), from),
          change.difference());
    }
    Difference difference = Comparison.TOLERANT.compare(expected, change.added());
    if (!difference.missing().isEmpty()) {
      throw LakelabException.unmet(
          "%s: %d of the %d changed rows in which %s was %s are not as expected"
              .formatted(change, difference.missing().size(), expected.size(), column.name(), from),
          difference.withoutExtra());
    }
  }

  @Then("only {string} has changed")
  @Usage(
      value = "Some rows have changed, and in no other column than this.",
      example = "only \"price\" has changed")
  public void onlyColumnChanged(String name) {
    Change change = somethingChanged();
    int position = position(change.added(), name);
    List<Integer> others =
        IntStream.range(0, change.added().columns().size())
            .filter(i -> i != position)
            .boxed()
            .toList();
    Expect.none(
        Comparison.EXACT.compare(change.removed().select(others), change.added().select(others)),
        "The other columns of the changed rows of " + change);
  }

  @Then("only rows where {string} have changed")
  @Usage(
      value =
          "Some rows have changed. Those that do not meet the condition are as they were, and no"
              + " more often.",
      example = "only rows where \"id = 1\" have changed")
  public void onlyRowsChanged(String condition) {
    Change change = somethingChanged();
    Rows spared =
        inspect(
            "SELECT * FROM (%s) WHERE (%s) IS NOT TRUE".formatted(change.queryBefore(), condition));
    Rows touched = RowSets.common(spared, change.removed());
    if (!touched.isEmpty()) {
      throw LakelabException.unmet(
          "%s: %d of the %d rows that do not meet %s have changed or gone"
              .formatted(change, touched.size(), spared.size(), condition),
          new Difference(Comparison.EXACT, spared, change.rowsAfter(), touched, change.added())
              .withoutExtra());
    }
    Rows repeated = RowSets.common(spared, change.copies());
    if (!repeated.isEmpty()) {
      throw LakelabException.unmet(
          "%s: %d of the %d rows that do not meet %s have been added once more"
              .formatted(change, repeated.size(), spared.size(), condition),
          Comparison.EXACT.compare(new Rows(repeated.columns()), repeated));
    }
  }

  @Then("{string} has become {string} where {string}")
  @Usage(
      value =
          "Each row that met the condition now has the column set to the expression, computed from"
              + " its earlier values.",
      example = "\"price\" has become \"price * 2\" where \"id = 1\"")
  public void hasBecomeExpression(String name, String expression, String condition) {
    expectComputed(name, expression, expression, condition);
  }

  @Then("{string} has become {string} where {string}, as far as its type allows")
  @Usage(
      value =
          "The same, with the expression cast to the column's type, so that a rubric charges a"
              + " wrong type once.",
      example = "\"price\" has become \"price * 2\" where \"id = 1\", as far as its type allows")
  public void hasBecomeExpressionInItsType(String name, String expression, String condition) {
    Rows added = world.change().added();
    expectComputed(
        name,
        "CAST((%s) AS %s)".formatted(expression, added.columns().get(position(added, name)).type()),
        expression,
        condition);
  }

  private void expectComputed(String name, String expression, String wording, String condition) {
    Change change = world.change();
    Rows after = change.rowsAfter();
    int position = position(after, name);
    List<String> cells = new ArrayList<>(Lists.transform(after.names(), Engine.SPARK::quoted));
    cells.set(position, "(" + expression + ") AS " + cells.get(position));
    String columns = String.join(", ", cells);

    Rows expected =
        inspect("SELECT %s FROM (%s) WHERE %s".formatted(columns, change.queryBefore(), condition));
    if (expected.isEmpty()) {
      throw LakelabException.unmet("%s: no row met %s".formatted(change, condition));
    }
    Difference difference = Comparison.TOLERANT.compare(expected, after);
    if (!change.withoutSetAside(difference.missing(), name).isEmpty()) {
      throw LakelabException.unmet(
          "%s: in %d of the %d rows where %s, %s is not %s"
              .formatted(
                  change, difference.missing().size(), expected.size(), condition, name, wording),
          difference.withoutExtra());
    }
  }

  @Then("the change was made by {maker}")
  @Usage(
      value =
          "The engine whose credential made the commit or, in a catalog that is not lakelab's, the"
              + " one that the snapshot's summary names.",
      example = "the change was made by Trino",
      needs = {})
  public void madeBy(Engine engine) {
    String actual = String.join(" and ", world.change().engines());
    if (!world.change().engines().contains(engine.label().toLowerCase(Locale.ROOT))) {
      throw LakelabException.unmet(
          "%s: expected a change by %s, found one by %s"
              .formatted(world.change(), engine.label(), actual));
    }
  }

  private void expectCounts(long removed, long added, String verb) {
    Change change = world.change();
    long gone = change.removed().size();
    long fresh = change.added().size();
    if (gone != removed || fresh != added) {
      String found =
          gone == fresh ? gone + " changed" : "%d are gone and %d are new".formatted(gone, fresh);
      throw LakelabException.unmet(
          "%s: expected %d of its rows to %s, but %s (shown: before as expected, after as found)"
              .formatted(change, Math.max(removed, added), verb, found),
          change.difference());
    }
  }

  private Change somethingChanged() {
    Change change = world.change();
    if (change.difference().isEmpty()) {
      throw LakelabException.unmet("%s: no row has changed".formatted(change));
    }
    return change;
  }

  private Rows inspect(String sql) {
    return world.lake().reader().fixedRows(world.lake().expandSql(Engine.SPARK, sql));
  }

  private static int position(Rows rows, String name) {
    if (rows.indexOf(name) < 0) {
      throw LakelabException.unmet(
          VisibleText.visible("There is no column \"%s\" among %s".formatted(name, rows.names())));
    }
    return rows.indexOf(name);
  }
}
