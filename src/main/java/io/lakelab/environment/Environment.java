package io.lakelab.environment;

import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Need;
import io.lakelab.lab.Lab;
import java.util.Map;
import java.util.Set;

/** A lakehouse. Whatever it starts belongs to the run's workspace, and stops with it. */
public interface Environment {
  /** What a verdict says that it is about. */
  String description();

  /** Begins to start what the labs need, side by side. It comes before any other call. */
  void prepare(Map<Lab, Set<Need>> needs);

  /** Where a lab's lakes are. */
  Endpoints endpoints(Lab lab);

  /** Lends a lake with names of its own. Closing the lake gives it back. */
  default Lake lend(Lab lab, Set<Need> needs) {
    return new Lake(endpoints(lab), LakeNames.fresh(lab), lab, needs, Lake.Keeper.NONE);
  }

  /** Whether a scenario of one lab may run beside a scenario of another, or of the same one. */
  default boolean mayRunTogether(Lab one, Lab other) {
    return false;
  }

  /** Stops a run at once if storage or the catalog does not answer, or Spark is set up to stray. */
  default void preflight(Lab lab, Set<Need> needs) {}

  /** The versions of the parts that have run. */
  Map<String, String> versions();
}
