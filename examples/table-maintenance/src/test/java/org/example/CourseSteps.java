package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.cucumber.java.en.Then;
import io.lakelab.steps.World;

/** A step of the course's own. The lab course-rules names this class in its lab.yaml. */
public final class CourseSteps {
  private final World world;

  public CourseSteps(World world) {
    this.world = world;
  }

  @Then("table {table} is of format version {int}")
  public void isOfFormatVersion(String table, int version) {
    assertEquals(version, world.lake().snapshots(table).metadata().formatVersion());
  }
}
