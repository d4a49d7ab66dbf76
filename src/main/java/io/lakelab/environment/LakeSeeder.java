package io.lakelab.environment;

import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.engine.Account;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Role;
import io.lakelab.lab.Lab;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageClient;

/** Puts in a lake of the kit's own what a learner starts with. */
public final class LakeSeeder {
  private LakeSeeder() {}

  /** Uploads the lab's fixtures, and makes its namespace if the lab expects to find it. */
  public static void load(Endpoints endpoints, Lab lab) {
    upload(endpoints, lab);
    if (lab.isBlank() || lab.prerequisites().contains(Lab.NAMESPACE)) {
      try (RestCatalogClient catalog =
          new RestCatalogClient(endpoints.account(Role.LEARNER).catalog(), lab.stepTimeout())) {
        lab.names().namespaces().forEach(catalog::createNamespace);
      }
    }
  }

  public static void upload(Endpoints endpoints, Lab lab) {
    Account learner = endpoints.account(Role.LEARNER);
    try (StorageClient storage = new StorageClient(learner.storage(), lab.stepTimeout())) {
      lab.fixtures()
          .keys()
          .forEach(
              (name, key) ->
                  storage.upload(lab.fixtures().file(name), new Location(learner.bucket(), key)));
    }
  }
}
