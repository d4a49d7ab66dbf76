package io.lakelab.environment;

import io.lakelab.engine.Account;
import io.lakelab.engine.Journal;
import io.lakelab.engine.Location;
import io.lakelab.engine.RestCatalogClient;
import io.lakelab.engine.Role;
import io.lakelab.engine.Site;
import io.lakelab.engine.Storage;
import io.lakelab.lab.Lab;

/** Puts in a lake of the kit's own what a learner starts with. */
public final class Stock {
  private Stock() {}

  /** Uploads the lab's fixtures, and makes its namespace if the lab expects to find it. */
  public static void load(Site site, Lab lab) {
    upload(site, lab);
    if (lab.isBlank() || lab.prerequisites().contains(Lab.NAMESPACE)) {
      try (RestCatalogClient catalog =
          new RestCatalogClient(site.account(Role.LEARNER).catalog(), lab.stepTimeout())) {
        catalog.createNamespace(lab.names().namespace());
      }
    }
  }

  public static void upload(Site site, Lab lab) {
    Account learner = site.account(Role.LEARNER);
    try (Storage storage = new Storage(learner.storage(), lab.stepTimeout(), new Journal())) {
      lab.fixtures()
          .keys()
          .forEach(
              (name, key) ->
                  storage.upload(lab.fixtures().file(name), new Location(learner.bucket(), key)));
    }
  }
}
