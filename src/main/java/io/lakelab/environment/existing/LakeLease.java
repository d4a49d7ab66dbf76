package io.lakelab.environment.existing;

import com.google.common.base.CharMatcher;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.catalog.CatalogClient;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Role;
import io.lakelab.lab.Lab;
import io.lakelab.process.Terminal;
import io.lakelab.result.LakelabException;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageClient;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/**
 * One lake in someone's own environment. Everything that it deletes has the lake's token in its
 * name. It never purges a table, which may be forbidden and could follow a table to others' files.
 */
final class LakeLease implements Lake.Keeper {
  private final Endpoints endpoints;
  private final LakeNames lakeNames;
  private final Terminal terminal;
  private final boolean sparkMayDiffer;
  private final Set<String> strays = new TreeSet<>();
  private final CountDownLatch returned = new CountDownLatch(1);
  private CleanupManifest manifest;

  /**
   * A lease whose Spark, if it has settings of its own, may be using another catalog than the
   * file's.
   */
  LakeLease(
      Endpoints endpoints,
      LakeNames lakeNames,
      CleanupManifest manifest,
      Terminal terminal,
      boolean sparkMayDiffer) {
    this.endpoints = endpoints;
    this.lakeNames = lakeNames;
    this.manifest = manifest;
    this.terminal = terminal;
    this.sparkMayDiffer = sparkMayDiffer;
  }

  @Override
  public synchronized void sawTable(String location) {
    String token = CharMatcher.is('/').trimTrailingFrom(lakeNames.prefix());
    int start = location.indexOf(token);
    if (start < 0 || Location.parse(location).isEmpty()) {
      strays.add(location);
    } else {
      record(manifest.withRoot(location.substring(0, start + token.length())));
    }
  }

  @Override
  public synchronized void sawActor(Role role) {
    if (role == Role.MANAGER) {
      record(manifest.withSharedWriter(true));
    }
  }

  @Override
  public synchronized void takeBack(Lake lake) {
    if (isReturned()) {
      return;
    }
    try {
      if (lake.mayHaveUsedCatalog()
          && !drop(lake.catalog())
          && sparkMayDiffer
          && endpoints.spark().hasStarted()) {
        dropThroughSpark(lake);
      }
      StorageClient storage = lake.storage(Role.LEARNER);
      manifest.roots().forEach(root -> deleteAll(storage, Location.parse(root).orElseThrow()));
      if (manifest.sharedWriter()) {
        deleteShared(lake);
      }
      deleteAll(storage, lake.folder());
      storage.delete(manifestLocation());
      strays.forEach(
          stray ->
              terminal.line(
                  "The files at %s were left, since nothing in their path shows that lakelab made them."
                      .formatted(stray)));
    } catch (LakelabException problem) {
      throw problem.after(
          "Could not remove the namespace %s and its files; run lakelab clean."
              .formatted(lakeNames.namespace()));

    } finally {
      returned.countDown();
    }
  }

  /** Writes the manifest, which must be there before anything else is. */
  void save() {
    try (StorageClient storage =
        new StorageClient(endpoints.account(Role.LEARNER).storage(), Duration.ofSeconds(30))) {
      storage.write(manifestLocation(), manifest.text());
    }
  }

  /** Takes the lake back with clients of its own, whatever has become of its borrower. */
  void reclaim() {
    try (Lake lake = new Lake(endpoints, lakeNames, Lab.blank(), Set.of(), this)) {
      lake.catalog();
    }
  }

  boolean isReturned() {
    return returned.getCount() == 0;
  }

  boolean isReturnedWithin(Duration limit) {
    return Uninterruptibles.awaitUninterruptibly(returned, limit);
  }

  private void record(CleanupManifest next) {
    if (!next.equals(manifest) && !isReturned()) {
      manifest = next;
      save();
    }
  }

  @CanIgnoreReturnValue
  private boolean drop(CatalogClient catalog) {
    List<String> own = ownNamespaces(catalog);
    own.forEach(namespace -> drop(catalog, namespace));
    return !own.isEmpty();
  }

  /** The first is asked for by name, since a catalog may list only some. */
  private List<String> ownNamespaces(CatalogClient catalog) {
    Stream<String> first = Stream.of(lakeNames.namespace()).filter(catalog::hasNamespace);
    return Stream.concat(
            first, catalog.namespaces().stream().filter(lakeNames.writes()::holdsNamespace))
        .distinct()
        .toList();
  }

  private void drop(CatalogClient catalog, String namespace) {

    catalog
        .location(namespace)
        .filter(location -> location.contains(namespace) && Location.parse(location).isPresent())
        .ifPresent(this::sawTable);
    for (String table : catalog.tables(namespace)) {
      catalog.load(namespace, table).map(TableMetadata::location).ifPresent(this::sawTable);
    }

    catalog.drop(namespace);
  }

  private void dropThroughSpark(Lake lake) {
    CatalogClient catalog = lake.catalogThroughSpark();
    try {
      if (ownNamespaces(catalog).isEmpty()) {
        return;
      }
    } catch (EngineError unusable) {
      // A Spark that cannot even list the catalog has made nothing in it.
      return;
    }
    drop(catalog);
  }

  private void deleteShared(Lake lake) {
    try {
      deleteAll(lake.storage(Role.MANAGER), lake.sharedFolder());
    } catch (NotCheckableException noSharedBucket) {
      // Then nothing was written to it.
    }
  }

  private void deleteAll(StorageClient storage, Location prefix) {
    storage.list(prefix, Integer.MAX_VALUE).stream()
        .filter(object -> !object.equals(manifestLocation()))
        .forEach(storage::delete);
  }

  private Location manifestLocation() {
    return new Location(
        endpoints.account(Role.LEARNER).bucket(), lakeNames.prefix() + CleanupManifest.FILE);
  }
}
