package io.lakelab.environment.embedded;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Role;
import io.lakelab.engine.trino.TrinoAccess;
import io.lakelab.process.BackgroundTask;
import io.lakelab.process.WorkerProcess;
import io.lakelab.process.Workspace;
import io.lakelab.protocol.Request;
import io.lakelab.result.Secrets;
import io.lakelab.toolchain.Jars;
import io.lakelab.toolchain.Jdk;
import io.lakelab.toolchain.Jvm;
import io.lakelab.toolchain.PinnedVersions;
import java.net.URI;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Trino in a child process. Its catalog names are global and a dropped catalog leaks, so each name
 * is made once, with keys of its own, and those keys get the rights of the tenant that took the
 * lease last.
 */
final class EmbeddedTrino {
  private static final int JDK = 25;
  private static final Duration CATALOG_LIMIT = Duration.ofMinutes(2);
  private static final List<String> FLAGS =
      Stream.concat(
              Jvm.QUICK_START.stream(),
              Stream.of(
                  Jvm.LITTLE_INLINING,
                  // Trino calls thousands of constructors once each, for which generating code is a
                  // loss.
                  "-Djdk.reflect.useNativeAccessorOnly=true",
                  "-Dguice_bytecode_gen_option=DISABLED",
                  "-Dguice_include_stack_traces=OFF",
                  "--add-modules=jdk.incubator.vector",
                  "--enable-native-access=ALL-UNNAMED",
                  "--sun-misc-unsafe-memory-access=allow"))
          .toList();

  private final Workspace workspace;
  private final BackgroundTask<Servers> servers;
  private final BackgroundTask<Jvm> jvm = new BackgroundTask<>("trino-jars", this::install);
  private volatile BackgroundTask<Running> running = new BackgroundTask<>("trino", this::start);
  private final Lock turn = new ReentrantLock(true);
  private final Map<String, AccessRights> holders = new ConcurrentHashMap<>();
  private final Set<String> catalogs = new HashSet<>();

  /** Trino shows a user their own queries, so no two accounts are one user. */
  private final Map<AccessKeys, String> users = new HashMap<>();

  private volatile Map<String, String> versions = Map.of();

  private record Running(WorkerProcess process, URI url) {}

  EmbeddedTrino(Workspace workspace, BackgroundTask<Servers> servers) {
    this.workspace = workspace;
    this.servers = servers;
  }

  /** Starts Trino with the catalogs that a learner sees, without waiting for either. */
  void warmUp(Owners owners) {
    running.start();
    List<String> visible = List.of(owners.catalog(Role.LEARNER), owners.catalog(Role.MANAGER));
    new BackgroundTask<>("trino-catalogs", () -> visible.stream().map(this::addCatalog).toList())
        .start();
  }

  /** Waits for the downloads of a first run, but not for the start. */
  void awaitInstalled() {
    jvm.get();
  }

  Map<String, String> versions() {
    return versions;
  }

  /** Points a lab's catalogs at a tenant, once no other has the lease. */
  Endpoints.Lease lease(Owners owners, Function<Role, AccessRights> tenant) {
    turn.lock();
    Stream.of(Role.values())
        .forEach(owner -> holders.put(owners.catalog(owner), tenant.apply(owner)));
    return turn::unlock;
  }

  /** Signs one of a tenant's roles in. */
  synchronized TrinoAccess access(Owners owners, Role role, AccessKeys keys) {

    if (!running.get().process().isAlive()) {
      // One learner's query can exhaust Trino's memory, and the next must not pay for it.
      catalogs.clear();
      users.clear();
      running = new BackgroundTask<>("trino", this::start);
    }
    Set<Role> visible = EnumSet.of(role, Role.MANAGER);
    visible.forEach(owner -> addCatalog(owners.catalog(owner)));
    // Trino takes no password without TLS, so the user name itself is the run's secret.
    if (!users.containsKey(keys)) {
      String name = Secrets.make();
      call(new Request.Admit(name, visible.stream().map(owners::catalog).collect(toSet())));
      users.put(keys, name);
    }
    return new TrinoAccess(
        running.get().url(), Map.of("user", users.get(keys)), owners.catalog(role));
  }

  @CanIgnoreReturnValue
  private synchronized String addCatalog(String name) {
    if (!catalogs.contains(name)) {
      Servers own = servers.get();
      int version = Integer.parseInt(PinnedVersions.version("trino"));
      AccessKeys keys = own.admit(() -> Optional.ofNullable(holders.get(name)));
      call(
          new Request.AddCatalog(
              name,
              new LinkedHashMap<>(
                  keys.toTrinoCatalog(name, own.catalog(), own.storage(), version))));
      catalogs.add(name);
    }
    return name;
  }

  private void call(Request request) {
    try {
      running.get().process().call(request, CATALOG_LIMIT, reply -> {});
    } catch (WorkerProcess.Trouble e) {
      throw EngineError.unavailable("Trino", e.causes());
    }
  }

  private Jvm install() {
    String version = PinnedVersions.version("trino");
    List<String> parts =
        List.of("io.trino:trino-main:" + version, "io.trino:trino-iceberg:" + version);
    Jars jars = new Jars("Trino " + version, parts, "io.trino:trino-root:pom:" + version);
    return new Jvm(workspace, Jdk.find(JDK, "Trino", workspace), FLAGS, jars.resolve(workspace));
  }

  private Running start() {
    ProcessBuilder command = jvm.get().command("io.lakelab.worker.TrinoWorker", List.of());
    WorkerProcess process =
        workspace.own(new WorkerProcess("Trino", command, workspace.log("trino")));
    try {
      Map<String, String> facts =
          process.start(Map.of("internal-communication.shared-secret", Secrets.make()));
      versions = Maps.filterKeys(jvm.get().started(facts), key -> !key.equals("url"));
      return new Running(process, URI.create(requireNonNull(facts.get("url"))));
    } catch (WorkerProcess.Trouble e) {
      throw EngineError.unavailable("Trino", e.causes());
    }
  }
}
