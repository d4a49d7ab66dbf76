package io.lakelab.environment.containers;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.lakelab.engine.Account;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Need;
import io.lakelab.engine.Role;
import io.lakelab.engine.spark.SparkEngine;
import io.lakelab.engine.trino.TrinoAccess;
import io.lakelab.environment.Environment;
import io.lakelab.environment.LocalSpark;
import io.lakelab.environment.SparkEngines;
import io.lakelab.environment.embedded.Owners;
import io.lakelab.environment.embedded.ProvisionedEndpoints;
import io.lakelab.lab.Lab;
import io.lakelab.process.BackgroundTask;
import io.lakelab.process.Workspace;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.testcontainers.utility.DockerImageName;

/** MinIO, the catalog and Trino in containers, with the kit's own Spark on this machine. */
public final class ContainerEnvironment implements Environment {
  private final Workspace workspace;
  private final SparkEngines sparks;
  private final Map<String, String> images = new LinkedHashMap<>();
  private @Nullable Started started;

  private record Started(
      AccountsAndCatalogs plan,
      BackgroundTask<URI> storage,
      BackgroundTask<URI> catalog,
      BackgroundTask<URI> trino) {}

  private record ContainerEndpoints(Started started, Owners owners, SparkEngine spark)
      implements ProvisionedEndpoints {
    @Override
    public Account account(Role role) {
      return owners.account(
          role, started.plan().keysOf(role), started.storage().get(), started.catalog().get());
    }

    @Override
    public TrinoAccess trino(Role role) {
      return new TrinoAccess(
          started.trino().get(),
          Map.of("user", started.plan().trinoUser(role)),
          owners.catalog(role));
    }
  }

  public ContainerEnvironment(Workspace workspace) {
    this.workspace = workspace;
    this.sparks = new SparkEngines(workspace, lab -> new LocalSpark(lab, workspace));
  }

  @Override
  public String description() {
    return "MinIO and Trino containers";
  }

  @Override
  public void prepare(Map<Lab, Set<Need>> needs) {
    if (started != null) {
      return;
    }
    AccountsAndCatalogs plan = AccountsAndCatalogs.of(needs.keySet());
    Docker docker = new Docker(workspace);
    DockerImageName minio = docker.image("minio");
    DockerImageName trino = docker.image("trino");
    images.put("MinIO image", minio.toString());
    images.put("Trino image", trino.toString());
    Containers containers = new Containers(docker, plan);
    Started all =
        new Started(
            plan,
            new BackgroundTask<>("minio", () -> containers.minio(minio)).start(),
            new BackgroundTask<>("catalog", () -> containers.catalog(trino)).start(),
            new BackgroundTask<>("trino", () -> containers.trino(trino)));
    if (needs.values().stream().anyMatch(wanted -> wanted.contains(Need.TRINO))) {
      all.trino().start();
    }
    sparks.warmUp(needs);

    started = all;
    all.storage().get();
    all.catalog().get();
  }

  @Override
  public Endpoints endpoints(Lab lab) {
    return new ContainerEndpoints(requireNonNull(started), new Owners(lab.names()), sparks.of(lab));
  }

  @Override
  public Map<String, String> versions() {
    return ImmutableMap.<String, String>builder()
        .putAll(sparks.versions())
        .putAll(images)
        .buildOrThrow();
  }
}
