package io.lakelab.environment;

import io.lakelab.engine.Lake;
import io.lakelab.engine.RestCatalogClient;
import io.lakelab.engine.Scope;
import io.lakelab.engine.Site;
import io.lakelab.lab.Lab;
import java.util.Set;

/** Puts in a lake of the kit's own what a learner starts with. */
public final class Stock {
  private Stock() {}

  /** Uploads the lab's fixtures, and makes its namespace if the lab expects to find it. */
  public static void load(Site site, Lab lab) {
    try (Lake lake = new Lake(site, Scope.literal(lab), lab, Set.of(), Lake.Keeper.NONE)) {
      lab.fixtures()
          .keys()
          .forEach(
              (name, key) ->
                  lake.storage().upload(lab.fixtures().file(name), lake.folder().resolve(key)));
      if (lab.isBlank() || lab.prerequisites().contains(Lab.NAMESPACE)) {
        ((RestCatalogClient) lake.catalog()).createNamespace(lake.namespace());
      }
    }
  }
}
