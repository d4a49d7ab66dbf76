package io.lakelab.steps;

import io.cucumber.java.en.Then;
import io.lakelab.result.LakelabException;
import io.lakelab.solution.Solution;
import io.lakelab.trace.TableRef;
import java.math.BigDecimal;
import java.util.List;

/** A student's work against what the lab's solution leaves. */
public record SolutionSteps(World world) {
  @Then("table {table} is as the solution leaves it after {label}")
  @Usage(
      value =
          "The table had the solution's rows, or those that follow from the student's own earlier"
              + " tables, on the hidden data too.",
      example =
          "table \"silver.orders\" is as the solution leaves it after \"2. Clean the orders\"")
  public void table(String table, String task) {
    world.note(world.marking().table(TableRef.of(full(table)), task));
  }

  @Then("table {table} has the solution's columns after {label}")
  @Usage(
      value =
          "The columns that the task added, changed or removed, by name and by kind of type: whole,"
              + " decimal, floating, text or time.",
      example = "table \"silver.orders\" has the solution's columns after \"2. Clean the orders\"")
  public void columns(String table, String task) {
    world.marking().columns(TableRef.of(full(table)).table(), task);
  }

  @Then("the tag/branch {label} of table {table} is as the solution leaves it after {label}")
  @Usage(
      value = "The same as for a table, for the rows of a tag or a branch.",
      example =
          "the tag \"before_cdc\" of table \"silver.orders\" is as the solution leaves it after"
              + " \"3. Tag it\"")
  public void ref(String ref, String table, String task) {
    world.note(world.marking().table(new TableRef(full(table), ref), task));
  }

  @Then("the answer to {label} is the solution's")
  @Usage(
      value =
          "Whatever its columns are called, and in any order of rows unless the solution has ORDER"
              + " BY with LIMIT.",
      example = "the answer to \"Q1\" is the solution's")
  public void answer(String question) {
    world.note(world.marking().answer(question, false, BigDecimal.ZERO));
  }

  @Then("the answer to {label} is the solution's, in the same order")
  @Usage(
      value = "The same, and in order. Rows that tie in the solution's ORDER BY may swap.",
      example = "the answer to \"Q1\" is the solution's, in the same order")
  public void answerInOrder(String question) {
    world.note(world.marking().answer(question, true, BigDecimal.ZERO));
  }

  @Then("the answer to {label} is the solution's, within {bigdecimal}")
  @Usage(
      value = "The same, and each number may be off by this much.",
      example = "the answer to \"Q1\" is the solution's, within 0.01")
  public void answerWithin(String question, BigDecimal tolerance) {
    world.note(world.marking().answer(question, false, tolerance));
  }

  @Then("temp view {table} is the solution's")
  @Usage(
      value = "The rows of a temp view when it was last made, compared as an answer is.",
      example = "temp view \"recent\" is the solution's")
  public void view(String view) {
    answer(Solution.view(view));
  }

  @Then("the plan of the answer to {label} includes {label}")
  @Usage(
      value = "Spark's physical plan for the answer holds this text.",
      example = "the plan of the answer to \"Q1\" includes \"BroadcastHashJoin\"")
  public void plan(String question, String text) {
    List<String> plans = world.marking().plansOf(question);
    if (plans.isEmpty()) {
      throw LakelabException.unmet(
          "No query or Spark DataFrame was given as the answer to %s".formatted(question));
    }
    if (!plans.get(plans.size() - 1).contains(text)) {
      throw LakelabException.unmet(
          "Spark's plan for the answer to %s has no %s".formatted(question, text));
    }
  }

  private String full(String table) {
    return world.lake().nameOf(table).toString();
  }
}
