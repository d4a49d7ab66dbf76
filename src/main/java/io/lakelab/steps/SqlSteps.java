package io.lakelab.steps;

import io.cucumber.java.en.When;
import io.lakelab.engine.Engine;

/** Statements. */
public record SqlSteps(World world) {

  @When("I run in {engine}:")
  @Usage(
      value = "Runs one statement. Its answer is the result, and its commit the change.",
      example = "I run in Trino:\n\"\"\"\nSELECT * FROM ${catalog}.${namespace}.orders\n\"\"\"",
      needs = {},
      writes = true)
  public void runBlock(Engine engine, String sql) {
    world.run(engine, sql);
  }

  @When("I run {string} in {engine}")
  @Usage(
      value = "The same, on one line.",
      example = "I run \"SHOW NAMESPACES IN ${catalog}\" in Spark",
      needs = {},
      writes = true)
  public void run(String sql, Engine engine) {
    world.run(engine, sql);
  }

  @When("I update {table} setting {string} where {string}")
  @Usage(
      value = "Runs UPDATE in Spark.",
      example = "I update \"orders\" setting \"price = price * 2\" where \"id = 1\"",
      writes = true)
  public void update(String table, String assignments, String condition) {
    world.run(
        Engine.SPARK, "UPDATE %s SET %s WHERE %s".formatted(name(table), assignments, condition));
  }

  @When("I insert into {table} the values {string}")
  @Usage(
      value = "Runs INSERT in Spark.",
      example = "I insert into \"orders\" the values \"4, 'tea', 2.5\"",
      writes = true)
  public void insert(String table, String values) {
    world.run(Engine.SPARK, "INSERT INTO %s VALUES (%s)".formatted(name(table), values));
  }

  @When("I delete from {table} where {string}")
  @Usage(
      value = "Runs DELETE in Spark.",
      example = "I delete from \"orders\" where \"id = 4\"",
      writes = true)
  public void delete(String table, String condition) {
    world.run(Engine.SPARK, "DELETE FROM %s WHERE %s".formatted(name(table), condition));
  }

  @When("I refresh {table} in Spark")
  @Usage(
      value = "Runs REFRESH TABLE, after which Spark sees what other engines wrote.",
      example = "I refresh \"orders\" in Spark")
  public void refresh(String table) {
    world.lake().spark().run("REFRESH TABLE " + name(table));
  }

  private String name(String table) {
    return world.lake().table(Engine.SPARK, table);
  }
}
