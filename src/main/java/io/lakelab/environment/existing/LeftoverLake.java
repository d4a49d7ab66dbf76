package io.lakelab.environment.existing;

import io.lakelab.engine.Account;
import io.lakelab.engine.LakeNames;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** A lake that has not been given back, known by its manifest. */
public record LeftoverLake(CleanupManifest manifest, Location folder, LakeLease lease) {

  /** A folder without a manifest is not the kit's, whatever its name. */
  static List<LeftoverLake> findAll(
      Account learner, BiFunction<LakeNames, CleanupManifest, LakeLease> leases) {
    List<LeftoverLake> found = new ArrayList<>();
    try (StorageClient storage = new StorageClient(learner.storage(), Duration.ofSeconds(30))) {
      for (Location folder : storage.folders(new Location(learner.bucket(), LakeNames.MARK))) {
        String token = folder.key().replace("/", "");
        Location file = folder.resolve(CleanupManifest.FILE);
        CleanupManifest manifest =
            token.matches(LakeNames.MARK + "[0-9a-f]{12}") && storage.beginning(file, 1).isPresent()
                ? CleanupManifest.parse(storage.readText(file), token).orElse(null)
                : null;
        if (manifest != null) {
          LakeNames names = LakeNames.of(manifest.namespace(), token);
          found.add(new LeftoverLake(manifest, folder, leases.apply(names, manifest)));
        }
      }
    }
    return found;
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
