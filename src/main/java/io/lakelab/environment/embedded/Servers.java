package io.lakelab.environment.embedded;

import io.lakelab.diagnosis.EngineError;
import io.lakelab.process.Workspace;
import io.lakelab.protocol.Wire;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;

/** The storage and catalog servers, which take the same keys. */
final class Servers {
  private final StorageServer storage;
  private final CatalogServer catalog;

  Servers(Workspace workspace) {
    try {
      catalog = workspace.own(new CatalogServer(new InetSocketAddress(Wire.LOOPBACK, 0)));
      storage = workspace.own(new StorageServer(workspace.scratch("lakes").getRoot()));
    } catch (Exception e) {
      throw EngineError.unavailable("The embedded storage or catalog", e);
    }
  }

  URI storage() {
    return storage.endpoint();
  }

  URI catalog() {
    return catalog.uri();
  }

  /** New keys, whose rights are looked up at each request. */
  AccessKeys admit(Supplier<Optional<AccessRights>> rights) {
    AccessKeys keys = AccessKeys.make();
    storage.admit(keys, rights);
    catalog.admit(
        keys, warehouse -> rights.get().flatMap(current -> current.catalogs().grant(warehouse)));
    return keys;
  }

  void revoke(AccessKeys keys) {
    storage.revoke(keys);
    catalog.revoke(keys);
  }
}
