package io.lakelab.environment.existing;

import io.lakelab.engine.Account;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Role;
import io.lakelab.process.Terminal;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageClient;
import java.time.Duration;
import java.util.List;

/** A lake that has not been given back, known by its manifest. */
public final class LeftoverLake {
  private final CleanupManifest manifest;
  private final Location folder;
  private final LakeLease lease;

  private LeftoverLake(CleanupManifest manifest, Location folder, LakeLease lease) {
    this.manifest = manifest;
    this.folder = folder;
    this.lease = lease;
  }

  /** A folder without a manifest is not the kit's, whatever its name. */
  static List<LeftoverLake> findAll(
      Endpoints endpoints, Terminal terminal, boolean sparkMayDiffer) {
    Account learner = endpoints.account(Role.LEARNER);
    try (StorageClient storage = new StorageClient(learner.storage(), Duration.ofSeconds(30))) {
      return storage.folders(new Location(learner.bucket(), LakeNames.MARK)).stream()
          .filter(
              folder ->
                  folder.key().matches(LakeNames.MARK + "[0-9a-f]{12}/")
                      && storage.beginning(folder.resolve(CleanupManifest.FILE), 1).isPresent())
          .flatMap(
              folder ->
                  CleanupManifest.parse(
                          storage.readText(folder.resolve(CleanupManifest.FILE)),
                          folder.key().replace("/", ""))
                      .stream()
                      .map(
                          manifest ->
                              new LeftoverLake(
                                  manifest,
                                  folder,
                                  new LakeLease(
                                      endpoints,
                                      LakeNames.of(
                                          manifest.namespace(), folder.key().replace("/", "")),
                                      manifest,
                                      terminal,
                                      sparkMayDiffer))))
          .toList();
    }
  }

  /** Whether its run is still going, or may be, on another machine. */
  public boolean mayBeInUse() {
    return manifest.mayBeInUse();
  }

  public void remove() {
    lease.reclaim();
  }

  @Override
  public String toString() {
    return "the namespace %s and %s, made at %s"
        .formatted(manifest.namespace(), folder, manifest.started());
  }
}
