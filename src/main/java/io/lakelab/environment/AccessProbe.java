package io.lakelab.environment;

import static java.util.Objects.requireNonNull;

import io.lakelab.catalog.CatalogAccess;
import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.diagnosis.KnownFault;
import io.lakelab.diagnosis.PortProbe;
import io.lakelab.engine.Account;
import io.lakelab.engine.LakeNames;
import io.lakelab.result.Failure;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageAccess;
import io.lakelab.storage.StorageClient;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** The least that shows an account can use storage or a catalog, in seconds whatever the answer. */
public final class AccessProbe {

  private AccessProbe() {}

  /** Lists the bucket. On a failure, tries what tells apart the faults that look alike. */
  public static void storage(Account account, Duration patience) {
    StorageAccess access = account.storage();
    PortProbe.require("Storage", access.endpoint(), patience);
    EngineError error = listing(access, account.bucket(), patience).orElse(null);
    if (error == null) {
      return;
    }
    Failure failure = error.failure();
    if (!access.pathStyle()
        && listing(access.withPathStyle(), account.bucket(), patience).isEmpty()) {
      throw KnownFault.PATH_STYLE_OFF.found(failure.message(), failure.evidence());
    }
    if (Stream.of("NoSuchBucket", "NoSuchKey", "PermanentRedirect").anyMatch(error::mentions)
        && isListed(account, patience)) {
      throw KnownFault.WRONG_REGION_ENDPOINT.found(failure.message(), failure.evidence());
    }
    throw error;
  }

  /** Signs in to a REST catalog and lists its namespaces. Of a Hive metastore, tries the port. */
  public static void catalog(CatalogAccess access, Duration patience) {
    URI uri = URI.create(requireNonNull(access.properties().get("uri")));
    PortProbe.require("The catalog", uri, patience);
    if (access.isRest()) {
      try (RestCatalogClient client = new RestCatalogClient(access, patience)) {
        client.namespaces();
      }
    }
  }

  private static Optional<EngineError> listing(
      StorageAccess access, String bucket, Duration patience) {
    try (StorageClient storage = new StorageClient(access, patience)) {
      storage.list(new Location(bucket, LakeNames.MARK), 1);
      return Optional.empty();
    } catch (EngineError error) {
      return Optional.of(error);
    }
  }

  private static boolean isListed(Account account, Duration patience) {
    try (StorageClient storage = new StorageClient(account.storage(), patience)) {
      return storage.buckets().contains(account.bucket());
    } catch (EngineError error) {
      return false;
    }
  }
}
