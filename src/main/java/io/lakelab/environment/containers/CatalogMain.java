package io.lakelab.environment.containers;

import io.lakelab.engine.Role;
import io.lakelab.environment.embedded.CatalogServer;
import io.lakelab.environment.embedded.CatalogStore;
import io.lakelab.environment.embedded.Owners;
import io.lakelab.storage.StorageAccess;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.Optional;

/** The catalog server, as the main class of its container. */
public final class CatalogMain {
  static final String READY = "The catalog is ready";

  private CatalogMain() {}

  /** Takes the path of the plan. */
  public static void main(String[] arguments) throws IOException {
    AccountsAndCatalogs plan =
        AccountsAndCatalogs.JSON.readValue(new File(arguments[0]), AccountsAndCatalogs.class);
    CatalogStore store = new CatalogStore(Files.createTempFile("catalog", ".db"));
    CatalogServer server =
        new CatalogServer(new InetSocketAddress(AccountsAndCatalogs.CATALOG.getPort()));
    for (Role role : Role.values()) {
      server.admit(plan.keysOf(role), warehouse -> grant(plan, store, role, warehouse));
    }
    System.out.println(READY);
  }

  private static Optional<CatalogServer.Grant> grant(
      AccountsAndCatalogs plan, CatalogStore store, Role role, String warehouse) {
    AccountsAndCatalogs.Home home = plan.catalogs().get(warehouse);
    if (home == null) {
      return Optional.empty();
    }
    StorageAccess storage = plan.keysOf(home.owner()).toStorage(AccountsAndCatalogs.STORAGE);
    return Optional.of(
        new CatalogServer.Grant(
            () -> store.catalog(warehouse, home.bucket(), storage),
            Owners.privilege(role, home.owner())));
  }
}
