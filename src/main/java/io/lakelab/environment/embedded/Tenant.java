package io.lakelab.environment.embedded;

import static java.util.Objects.requireNonNull;

import io.lakelab.engine.Account;
import io.lakelab.engine.Commit;
import io.lakelab.engine.Role;
import io.lakelab.engine.spark.SparkEngine;
import io.lakelab.engine.trino.TrinoAccess;
import io.lakelab.lab.Lab;
import io.lakelab.result.LakelabException;
import io.lakelab.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** One lab's buckets, catalogs and accounts, in a folder that nobody else's keys reach. */
public final class Tenant implements ProvisionedEndpoints, AutoCloseable {
  /** An object counts as at least this much against a quota, so that their number is capped too. */
  private static final long SMALLEST_OBJECT_BYTES = 16 << 10;

  private static final String BUCKETS = "buckets";

  private final Servers servers;
  private final Owners owners;

  private final Terms terms;
  private final SparkEngine spark;
  private final EmbeddedTrino trino;
  private volatile Place place;

  private final Map<Role, AccessKeys> keys = new EnumMap<>(Role.class);

  /** All that a lake has in one folder. */
  private record Place(
      Path folder, CatalogStore catalogs, CommitLog log, DeletedFiles deleted, AtomicLong stored) {
    static Place in(Path given) {
      Path folder = given.toAbsolutePath().normalize();
      for (Role role : Role.values()) {
        try {
          Files.createDirectories(bucket(folder, role));
        } catch (IOException e) {
          throw LakelabException.unreachable("Cannot make a lake in %s: %s".formatted(folder, e));
        }
      }
      return new Place(
          folder,
          new CatalogStore(folder.resolve("catalog.db")),
          new CommitLog(folder.resolve("log")),
          new DeletedFiles(bucket(folder, Role.LEARNER), folder.resolve("deleted")),
          new AtomicLong());
    }

    static Path bucket(Path folder, Role role) {
      return folder.resolve(BUCKETS).resolve(role.key());
    }
  }

  /**
   * What the learner may do.
   *
   * @param ownBuckets which other bucket names lead to the learner's bucket
   * @param makesNamespaces whether a new table's namespace is made with it, as some catalogs do
   */
  public record Terms(Predicate<String> ownBuckets, long quotaBytes, boolean makesNamespaces) {
    public Terms(Predicate<String> ownBuckets, long quotaBytes) {
      this(ownBuckets, quotaBytes, false);
    }

    /** For someone's code, to which any bucket but the shared one is its own. */
    public static Terms forCode(Lab lab, long quotaBytes) {
      return new Terms(
          bucket -> !bucket.equals(lab.names().sharedBucket()), quotaBytes, lab.solution() != null);
    }

    public static final Terms PLAIN = new Terms(bucket -> false, Long.MAX_VALUE);
  }

  Tenant(
      Servers servers, Lab lab, Path folder, Terms terms, SparkEngine spark, EmbeddedTrino trino) {
    this.servers = servers;
    this.owners = new Owners(lab.names());

    this.terms = terms;
    this.spark = spark;
    this.trino = trino;
    this.place = Place.in(folder);
    for (Role role : Role.values()) {

      keys.put(role, servers.admit(() -> Optional.of(rights(role, Signer.ACCOUNT))));
    }
  }

  @Override
  public Account account(Role role) {
    return owners.account(
        role, requireNonNull(keys.get(role)), servers.storage(), servers.catalog());
  }

  @Override
  public Owners owners() {
    return owners;
  }

  @Override
  public SparkEngine spark() {
    return spark;
  }

  @Override
  public TrinoAccess trino(Role role) {
    return trino.access(owners, role, requireNonNull(keys.get(role)));
  }

  @Override
  public Lease leaseTrino() {
    return trino.lease(owners, owner -> rights(owner, Signer.TRINO));
  }

  /**
   * From now on the same accounts lead to the lake in another folder, and no longer to this one.
   */
  public void moveTo(Path folder) {
    Place left = place;
    place = Place.in(folder);
    left.catalogs().close();
  }

  @Override
  public List<Commit> commits() {
    return place.log().commits();
  }

  @Override
  public boolean wasDeleted(Location object) {
    return place.deleted().contains(object.key());
  }

  /**
   * Puts back the files that a purge or an expiry deleted, so that each logged state can be read.
   */
  public void restoreTableFiles() {
    try {
      place.deleted().restore();
    } catch (IOException e) {
      throw LakelabException.unreachable(
          "Cannot restore the files of %s: %s".formatted(place.folder(), e));
    }
  }

  /** Where an object of the learner's bucket is, from a tenant's folder. */
  public static Path pathOf(String key) {
    return Path.of(BUCKETS, Role.LEARNER.key(), key);
  }

  /** Whether a write was refused for want of room. */
  public boolean isOverQuota() {
    return place.stored().get() > terms.quotaBytes();
  }

  /** Ends every account. The folder stays. */
  @Override
  public void close() {
    keys.values().forEach(servers::revoke);
    place.catalogs().close();
  }

  private AccessRights rights(Role role, Signer signer) {
    return new AccessRights() {
      @Override
      public Set<String> buckets() {
        return Set.of(owners.bucket(role));
      }

      @Override
      public Optional<Path> folder(String bucket) {
        boolean own =
            bucket.equals(owners.bucket(role))
                || (role == Role.LEARNER && terms.ownBuckets().test(bucket));
        return own ? Optional.of(Place.bucket(place.folder(), role)) : Optional.empty();
      }

      @Override
      public void beforeDelete(Path file) throws IOException {
        place.deleted().keep(file);
      }

      @Override
      public boolean mayStore(long bytes) {
        return place.stored().addAndGet(Math.max(bytes, SMALLEST_OBJECT_BYTES))
            <= terms.quotaBytes();
      }

      @Override
      public CatalogServer.Client catalogs() {
        return warehouse ->
            owners
                .ownerOf(warehouse)
                .map(
                    owner ->
                        new CatalogServer.Grant(
                            () ->
                                place
                                    .catalogs()
                                    .catalog(
                                        warehouse, owners.bucket(owner), account(owner).storage()),
                            terms.makesNamespaces() && role == owner
                                ? CatalogServer.Privilege.WRITE_ANYWHERE
                                : Owners.privilege(role, owner),
                            owner == Role.LEARNER
                                ? new LoggedRoutes(place.log(), signer)
                                : CatalogRoutes::answer));
      }
    };
  }
}
