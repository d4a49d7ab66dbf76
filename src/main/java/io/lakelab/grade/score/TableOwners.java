package io.lakelab.grade.score;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.lakelab.catalog.CatalogAccess;
import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Account;
import io.lakelab.engine.Role;
import io.lakelab.engine.Snapshots;
import io.lakelab.engine.TableResolver;
import io.lakelab.environment.existing.Roster;
import io.lakelab.lab.Lab;
import io.lakelab.storage.Location;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.TableMetadata;

/** Tells whether a table is one student's own, where the rows of a roster may share a catalog. */
public final class TableOwners {
  private final Map<Roster.Entry, Account> accounts = new LinkedHashMap<>();
  private final Lab lab;
  private final Map<List<Object>, Optional<String>> tableIds = new ConcurrentHashMap<>();

  public TableOwners(Roster roster, Lab lab) {
    this.lab = lab;
    roster
        .lakehouses()
        .forEach(
            (entry, file) ->
                accounts.put(entry, requireNonNull(file.accounts().get(Role.LEARNER))));
  }

  /** Why the table may be someone else's, or nothing if it is this row's. */
  public Optional<String> doubt(Roster.Entry entry, Snapshots table) {
    Account own = requireNonNull(accounts.get(entry));
    Map<Roster.Entry, Account> others = Maps.filterKeys(accounts, other -> !other.equals(entry));
    boolean inOwnBucket =
        Location.parse(table.metadata().location())
            .filter(place -> place.bucket().equals(own.bucket()))
            .isPresent();
    if (inOwnBucket
        && others.values().stream().noneMatch(other -> other.bucket().equals(own.bucket()))) {
      return Optional.empty();
    }
    for (Map.Entry<Roster.Entry, Account> other : others.entrySet()) {
      if (sees(other.getKey(), other.getValue(), own, table)) {
        return Optional.of(doubt(table, other.getKey().name() + "'s catalog too"));
      }
    }
    return inOwnBucket || table.name().namespace().equals(lab.names().namespace())
        ? Optional.empty()
        : Optional.of(doubt(table, "another namespace and another bucket"));
  }

  private static String doubt(Snapshots table, String place) {
    return "The table %s is in %s, so nothing shows that it is this student's."
        .formatted(table.name(), place);
  }

  /** One address may lead each account to a catalog of its own, so only the table's id tells. */
  private boolean sees(Roster.Entry other, Account account, Account own, Snapshots table) {
    CatalogAccess catalog = account.catalog();
    return catalog.isRest()
        ? tableIds
            .computeIfAbsent(List.of(other, table.name()), key -> tableId(catalog, table.name()))
            .equals(Optional.of(table.metadata().uuid()))
        : Objects.equals(catalog.properties().get("uri"), own.catalog().properties().get("uri"));
  }

  private static Optional<String> tableId(CatalogAccess access, TableResolver.Name name) {
    try (RestCatalogClient catalog = new RestCatalogClient(access, Duration.ofSeconds(10))) {
      return catalog.load(name.namespace(), name.table()).map(TableMetadata::uuid);
    } catch (EngineError lockedOut) {
      return Optional.empty();
    }
  }
}
