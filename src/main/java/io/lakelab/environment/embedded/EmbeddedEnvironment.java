package io.lakelab.environment.embedded;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.environment.Environment;
import io.lakelab.environment.LocalSpark;
import io.lakelab.environment.SparkEngines;
import io.lakelab.lab.Lab;
import io.lakelab.process.BackgroundTask;
import io.lakelab.process.Workspace;
import io.lakelab.toolchain.PinnedVersions;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The lakehouse that needs no set-up. Each part starts when it is first wanted. */
public final class EmbeddedEnvironment implements Environment {

  private final Workspace workspace;
  private final BackgroundTask<Servers> servers;
  private final SparkEngines sparks;
  private final EmbeddedTrino trino;
  private final Map<Lab, Tenant> tenants = new HashMap<>();

  public EmbeddedEnvironment(Workspace workspace) {
    this.workspace = workspace;
    this.servers = new BackgroundTask<>("servers", () -> new Servers(workspace));
    this.sparks = new SparkEngines(workspace, lab -> new LocalSpark(lab, workspace));
    this.trino = new EmbeddedTrino(workspace, servers);
  }

  @Override
  public String description() {
    return "the embedded lakehouse";
  }

  @Override
  public void prepare(Map<Lab, Set<Need>> needs) {
    sparks.warmUp(needs);
    for (Lab lab : Maps.filterValues(needs, own -> own.contains(Need.TRINO)).keySet()) {
      trino.warmUp(new Owners(lab.names()));
    }

    servers.start();
  }

  @Override
  public synchronized Endpoints endpoints(Lab lab) {
    return tenants.computeIfAbsent(
        lab,
        key ->
            workspace.own(
                tenant(lab, workspace.scratch("lakes/" + tenants.size()), Tenant.Terms.PLAIN)));
  }

  @Override
  public Lake lend(Lab lab, Set<Need> needs) {
    if (needs.contains(Need.RESTART)) {
      sparks.of(lab).warmUpNext();
    }
    if (needs.contains(Need.TRINO)) {
      // A download in mid-scenario would outlast Spark's cache, and hide what a learner sees.
      trino.awaitInstalled();
    }
    endpoints(lab).leaseTrino().close();
    return Environment.super.lend(lab, needs);
  }

  /**
   * A course's own steps may not expect company, large data keeps every core busy as it is, and
   * Trino has one catalog of each name.
   */
  @Override
  public boolean mayRunTogether(Lab one, Lab other) {
    return Stream.of(one, other)
            .allMatch(lab -> lab.stepClasses().isEmpty() && !lab.fixtures().areLarge())
        && (one.equals(other)
            || Collections.disjoint(
                new Owners(one.names()).catalogs(), new Owners(other.names()).catalogs()));
  }

  /**
   * A private lakehouse under the handout's own names, kept in a folder that may hold one already.
   */
  public Tenant tenant(Lab lab, Path folder, Tenant.Terms terms) {
    return new Tenant(servers.get(), lab, folder, terms, sparks.of(lab), trino);
  }

  /** Frees the memory of the Sparks that have run. One that is wanted again starts anew. */
  public void stopSpark() {
    sparks.close();
  }

  /** The versions of a run in which learners' code had a lab's Spark, which reports none. */
  public Map<String, String> versions(Lab lab) {
    return ImmutableMap.<String, String>builder()
        .put("Spark", lab.versions().spark())
        .put("Iceberg", lab.versions().iceberg())
        .putAll(versions())
        .buildKeepingLast();
  }

  @Override
  public Map<String, String> versions() {
    return ImmutableMap.<String, String>builder()
        .putAll(sparks.versions())
        .putAll(trino.versions())
        .put("S3Proxy", PinnedVersions.version("s3proxy"))
        .put("Catalog (Iceberg REST)", PinnedVersions.version("iceberg-client"))
        .buildOrThrow();
  }
}
