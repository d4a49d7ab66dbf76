package io.lakelab.environment;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import io.lakelab.engine.Need;
import io.lakelab.engine.spark.SparkEngine;
import io.lakelab.lab.Lab;
import io.lakelab.lab.SparkIcebergVersions;
import io.lakelab.process.Workspace;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The Spark engines of a run. Labs that want the same Spark share one. */
public final class SparkEngines implements AutoCloseable {
  private final Workspace workspace;
  private final Function<Lab, SparkEngine.Launcher> launchers;
  private final Map<Key, SparkEngine> engines = new LinkedHashMap<>();

  private record Key(SparkIcebergVersions versions, boolean large) {}

  public SparkEngines(Workspace workspace, Function<Lab, SparkEngine.Launcher> launchers) {
    this.workspace = workspace;
    this.launchers = launchers;
  }

  public synchronized SparkEngine of(Lab lab) {
    return engines.computeIfAbsent(
        new Key(lab.versions(), lab.fixtures().areLarge()),
        key -> workspace.own(new SparkEngine(launchers.apply(lab), workspace)));
  }

  /** Begins to start Spark for each lab that needs it. */
  public void warmUp(Map<Lab, Set<Need>> needs) {
    Maps.filterValues(needs, own -> own.contains(Need.SPARK))
        .keySet()
        .forEach(lab -> of(lab).warmUp());
  }

  /** Stops the engines before the run ends. */
  @Override
  public synchronized void close() {
    engines.values().forEach(SparkEngine::close);
  }

  /** What the engines reported. Where they differ, every version is named. */
  public synchronized Map<String, String> versions() {
    SetMultimap<String, String> all = LinkedHashMultimap.create();
    engines.values().forEach(engine -> engine.versions().forEach(all::put));
    return Maps.toMap(all.keySet(), part -> String.join(", ", all.get(part)));
  }
}
