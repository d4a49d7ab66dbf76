package io.lakelab.engine;

/** One person's bucket and catalog, with their keys. */
public record Account(StorageAccess storage, String bucket, CatalogAccess catalog) {}
