package io.lakelab.environment.existing;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Account;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Need;
import io.lakelab.engine.Role;
import io.lakelab.environment.AccessProbe;
import io.lakelab.environment.Environment;
import io.lakelab.environment.SparkEngines;
import io.lakelab.environment.SparkSettingsCheck;
import io.lakelab.lab.Lab;
import io.lakelab.process.Workspace;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A lakehouse that was there before the run and will be there after it. */
public final class ExistingEnvironment implements Environment {
  /** How long a service may take to answer a first, trivial request. */
  public static final Duration PATIENCE = Duration.ofSeconds(2);

  /** How long a scenario gets to end by itself, so that nothing is written after the clean-up. */
  private static final Duration GRACE = Duration.ofSeconds(15);

  private final EnvironmentConfig lakehouse;
  private final Workspace workspace;
  private final SparkEngines sparks;
  private final List<LakeLease> leases = new ArrayList<>();
  private boolean stopped;
  private final Map<String, String> others = new ConcurrentHashMap<>();

  public ExistingEnvironment(EnvironmentConfig lakehouse, Workspace workspace) {
    this(lakehouse, workspace, sparksFor(lakehouse, workspace));
  }

  /** One that shares its Spark with other accounts of the same set-up. */
  public ExistingEnvironment(
      EnvironmentConfig lakehouse, Workspace workspace, SparkEngines sparks) {
    this.lakehouse = lakehouse;
    this.workspace = workspace;
    this.sparks = sparks;
    if (lakehouse.caCertificate() != null) {
      PrivateCaTrust.add(lakehouse.caCertificate(), workspace);
    }
    workspace.own(this::takeLakesBack);
  }

  static SparkEngines sparksFor(EnvironmentConfig lakehouse, Workspace workspace) {
    return new SparkEngines(workspace, lab -> new SparkWorkerLauncher(lakehouse, lab, workspace));
  }

  @Override
  public String description() {
    return "%s, with %s".formatted(lakehouse.name(), lakehouse.spark().description());
  }

  @Override
  public void prepare(Map<Lab, Set<Need>> needs) {
    sparks.warmUp(needs);
  }

  @Override
  public Endpoints endpoints(Lab lab) {
    return new ExistingEndpoints(lakehouse, lab, sparks.of(lab));
  }

  @Override
  public void preflight(Lab lab, Set<Need> needs) {
    Endpoints endpoints = endpoints(lab);
    Account learner = endpoints.account(Role.LEARNER);
    try {
      AccessProbe.storage(learner, PATIENCE);
      AccessProbe.catalog(learner.catalog(), PATIENCE);
    } catch (LakelabException problem) {
      throw new LakelabException(problem.failure().ending(Exit.UNREACHABLE));
    }
    try (Lake lake = new Lake(endpoints, LakeNames.readOnly(lab), lab, needs, Lake.Keeper.NONE)) {
      if (needs.contains(Need.SPARK) && lakehouse.spark().ownSettings()) {
        SparkSettingsCheck.check(lake);
      }
      if (needs.contains(Need.TRINO) && !lakehouse.trino().isEmpty()) {
        others.put("Trino", Values.print(lake.ask(Engine.TRINO, "SELECT version()").value()));
      }
    } catch (EngineError error) {
      throw new LakelabException(error.failure().ending(Exit.UNREACHABLE));
    }
  }

  @Override
  public synchronized Lake lend(Lab lab, Set<Need> needs) {
    if (stopped) {
      throw LakelabException.unreachable("The run has been stopped.");
    }
    LakeNames names = LakeNames.fresh(lab);
    LakeLease lease = lease(endpoints(lab), names, CleanupManifest.open(names));
    lease.save();
    leases.removeIf(LakeLease::isReturned);
    leases.add(lease);
    return new Lake(endpoints(lab), names, lab, needs, lease);
  }

  /** What killed runs have left in the learner's bucket and catalog. */
  public List<LeftoverLake> leftovers() {
    Endpoints endpoints = endpoints(Lab.blank());
    return LeftoverLake.findAll(
        endpoints.account(Role.LEARNER), (names, manifest) -> lease(endpoints, names, manifest));
  }

  @Override
  public Map<String, String> versions() {
    return ImmutableMap.<String, String>builder()
        .putAll(sparks.versions())
        .putAll(others)
        .buildOrThrow();
  }

  private LakeLease lease(Endpoints endpoints, LakeNames names, CleanupManifest manifest) {
    boolean ownSettings = lakehouse.spark().ownSettings();
    return new LakeLease(endpoints, names, manifest, workspace.terminal(), ownSettings);
  }

  /** Those that are still out when the run is interrupted. */
  private synchronized void takeLakesBack() {
    stopped = true;
    for (LakeLease lease : Iterables.filter(leases, out -> !out.isReturned())) {
      workspace
          .terminal()
          .line("Removing what this run made. If that is cut short, run lakelab clean.");
      if (!lease.isReturnedWithin(GRACE)) {
        lease.reclaim();
      }
    }
  }
}
