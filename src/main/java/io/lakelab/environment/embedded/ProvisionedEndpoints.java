package io.lakelab.environment.embedded;

import io.lakelab.catalog.CatalogAccess;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Role;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The endpoints of a lakehouse that the kit has set up itself, under a lab's own names. */
public interface ProvisionedEndpoints extends Endpoints {
  Owners owners();

  @Override
  default String sharedBucket() {
    return owners().bucket(Role.MANAGER);
  }

  @Override
  default String sharedCatalog() {
    return owners().catalog(Role.MANAGER);
  }

  @Override
  default List<String> aliases() {
    return owners().names().aliases();
  }

  @Override
  default Map<String, String> sparkSettings(Role role) {
    Map<String, String> settings = new LinkedHashMap<>(Endpoints.super.sparkSettings(role));
    Map<String, String> shared = new LinkedHashMap<>(account(role).catalog().properties());
    shared.put("warehouse", sharedCatalog());
    settings.putAll(new CatalogAccess(sharedCatalog(), shared).sparkSettings(sharedCatalog()));
    // S3Proxy keeps ETags in extended attributes, which not every disk has.
    settings.put("fs.s3a.change.detection.version.required", "false");
    return settings;
  }
}
