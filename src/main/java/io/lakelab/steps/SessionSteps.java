package io.lakelab.steps;

import io.cucumber.java.en.Given;
import io.cucumber.java.en.When;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.Need;
import io.lakelab.engine.Role;
import java.util.Objects;

/** Sessions and people. */
public record SessionSteps(World world) {

  @When("I restart Spark")
  @Usage(
      value = "Kills Spark's process and starts another.",
      example = "I restart Spark",
      needs = {Need.SPARK, Need.RESTART},
      writes = true)
  public void restartSpark() {
    world.lake().endpoints().spark().restart();
  }

  @When("I act as {role}")
  @Usage(
      value =
          "Signs in as `the learner`, `another learner` or `a manager`. Table names and"
              + " placeholders still mean the learner's.",
      example = "I act as another learner",
      needs = {})
  public void actAs(Role role) {
    world.lake().actAs(role);
  }

  @Given("Spark caches tables")
  @Usage(
      value =
          "Leaves the scenario not run where the environment file turns Spark's catalog cache off.",
      example = "Spark caches tables",
      needs = {})
  public void sparkCaches() {
    if (Objects.equals(
        world.lake().endpoints().account(Role.LEARNER).catalog().properties().get("cache-enabled"),
        "false")) {
      throw new NotCheckableException("The environment file turns Spark's catalog cache off");
    }
  }
}
