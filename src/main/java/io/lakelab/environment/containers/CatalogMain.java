package io.lakelab.environment.containers;

import io.lakelab.environment.embedded.CatalogServer;
import io.lakelab.environment.embedded.CatalogStore;
import io.lakelab.environment.embedded.Owners;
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
    plan.keys()
        .forEach(
            (role, keys) ->
                server.admit(
                    keys,
                    warehouse ->
                        Optional.ofNullable(plan.catalogs().get(warehouse))
                            .map(
                                home ->
                                    new CatalogServer.Grant(
                                        () ->
                                            store.catalog(
                                                warehouse,
                                                home.bucket(),
                                                plan.keysOf(home.owner())
                                                    .toStorage(AccountsAndCatalogs.STORAGE)),
                                        Owners.privilege(role, home.owner())))));
    System.out.println(READY);
  }
}
