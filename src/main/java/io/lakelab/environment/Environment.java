package io.lakelab.environment;

import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.lab.Lab;
import java.util.Map;
import java.util.Set;

/** A lakehouse. Whatever it starts belongs to the run's workspace, and stops with it. */
public interface Environment {
  /** What a verdict says that it is about. */
  String description();

  /** Begins to start what a lab's scenarios need, side by side. */
  void prepare(Lab lab, Set<Need> needs);

  /** Lends a lake with names of its own. Closing the lake gives it back. */
  Lake lend(Lab lab, Set<Need> needs);

  /** The versions of the parts that have run. */
  Map<String, String> versions();
}
