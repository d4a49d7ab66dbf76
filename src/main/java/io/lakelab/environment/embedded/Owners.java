package io.lakelab.environment.embedded;

import io.lakelab.engine.Account;
import io.lakelab.engine.Role;
import io.lakelab.lab.HandoutNames;
import io.lakelab.storage.StorageAccess;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Who owns what on a lakehouse that the kit sets up. The manager owns the shared bucket and
 * catalog.
 */
public record Owners(HandoutNames names) {
  public String bucket(Role role) {
    return switch (role) {
      case LEARNER -> names.bucket();
      case CLASSMATE -> "lakelab-classmate";
      case MANAGER -> names.sharedBucket();
    };
  }

  public String catalog(Role role) {
    return switch (role) {
      case LEARNER -> names.catalog();
      case CLASSMATE -> names.catalog() + "_classmate";
      case MANAGER -> names.sharedCatalog();
    };
  }

  List<String> catalogs() {
    return Stream.of(Role.values()).map(this::catalog).toList();
  }

  public Account account(Role role, AccessKeys keys, URI storageEndpoint, URI catalogServer) {
    StorageAccess storage = keys.toStorage(storageEndpoint);
    return new Account(
        storage, bucket(role), keys.toCatalog(catalog(role), catalogServer, storage));
  }

  Optional<Role> ownerOf(String catalog) {
    return Stream.of(Role.values()).filter(role -> catalog(role).equals(catalog)).findFirst();
  }

  /** Everyone may look into the shared catalog, and nobody into another learner's. */
  public static CatalogServer.Privilege privilege(Role caller, Role owner) {
    if (caller == owner) {
      return CatalogServer.Privilege.WRITE;
    }
    return owner == Role.MANAGER ? CatalogServer.Privilege.READ : CatalogServer.Privilege.NONE;
  }
}
