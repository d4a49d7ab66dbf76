package io.lakelab.environment.containers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import io.lakelab.engine.Role;
import io.lakelab.environment.embedded.AccessKeys;
import io.lakelab.environment.embedded.Owners;
import io.lakelab.lab.Lab;
import io.lakelab.result.LakelabException;
import java.net.URI;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The accounts and catalogs of a run. The catalog's container reads it as JSON.
 *
 * @param buckets each bucket with its owner
 */
record AccountsAndCatalogs(
    Map<Role, AccessKeys> keys, Map<String, Role> buckets, Map<String, Home> catalogs) {
  static final URI STORAGE = URI.create("http://minio:9000");
  static final URI CATALOG = URI.create("http://catalog:8181");
  static final ObjectMapper JSON = new ObjectMapper();

  /** Whose a catalog is, and where its files go. */
  record Home(Role owner, String bucket) {}

  static AccountsAndCatalogs of(Collection<Lab> labs) {
    Map<String, Role> buckets = new LinkedHashMap<>();
    Map<String, Home> catalogs = new LinkedHashMap<>();
    for (Lab lab : labs) {
      Owners owners = new Owners(lab.names());
      for (Role role : Role.values()) {
        Home home =
            catalogs.computeIfAbsent(
                owners.catalog(role), name -> new Home(role, owners.bucket(role)));
        if (home.owner() != role
            || buckets.computeIfAbsent(owners.bucket(role), name -> role) != role) {
          throw LakelabException.badInput(
              "%s shares a bucket or catalog name that another lab gives to a learner. On containers, verify them one at a time."
                  .formatted(lab.name()));
        }
      }
    }
    return new AccountsAndCatalogs(
        Maps.toMap(List.of(Role.values()), role -> AccessKeys.make()), buckets, catalogs);
  }

  AccessKeys keysOf(Role role) {
    return requireNonNull(keys.get(role));
  }

  /** Trino takes no password without TLS, so the user name itself is the secret. */
  String trinoUser(Role role) {
    return keysOf(role).secret();
  }
}
