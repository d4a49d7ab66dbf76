package io.lakelab.engine;

import io.lakelab.catalog.CatalogAccess;
import io.lakelab.storage.StorageAccess;

/** One person's bucket and catalog, with their keys. */
public record Account(StorageAccess storage, String bucket, CatalogAccess catalog) {}
