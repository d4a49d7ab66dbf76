package io.lakelab.environment.embedded;

import com.google.common.collect.ImmutableMap;
import io.lakelab.catalog.CatalogAccess;
import io.lakelab.result.Secrets;
import io.lakelab.storage.StorageAccess;
import java.net.URI;
import java.util.Map;

/** A name and a secret, made for the run. The same pair signs in to storage and to the catalog. */
public record AccessKeys(String id, String secret) {
  public static AccessKeys make() {
    // MinIO takes names of at most 20 characters.
    return new AccessKeys("key" + Secrets.randomHex(8), Secrets.make());
  }

  public StorageAccess toStorage(URI endpoint) {
    return new StorageAccess(endpoint, "us-east-1", true, id, secret);
  }

  /** The way to one catalog of a {@link CatalogServer}. */
  CatalogAccess toCatalog(String name, URI server, StorageAccess storage) {
    return new CatalogAccess(
        name,
        ImmutableMap.<String, String>builder()
            .put("type", "rest")
            .put("uri", server.toString())
            .put("warehouse", name)
            .put("rest.auth.type", "oauth2")
            .put("oauth2-server-uri", server + CatalogServer.TOKEN_PATH)
            .put("credential", id + ":" + secret)
            .put("scope", CatalogServer.SCOPE)
            .put("rest-metrics-reporting-enabled", "false")
            .putAll(storage.icebergProperties())
            .buildOrThrow());
  }

  /** The properties of a Trino catalog for one catalog of a {@link CatalogServer}. */
  public Map<String, String> toTrinoCatalog(
      String name, URI server, URI storage, int trinoVersion) {
    return ImmutableMap.<String, String>builder()
        .put("iceberg.catalog.type", "rest")
        .put("iceberg.rest-catalog.uri", server.toString())
        .put("iceberg.rest-catalog.warehouse", name)
        .put("iceberg.rest-catalog.security", "OAUTH2")
        .put("iceberg.rest-catalog.oauth2.server-uri", server + CatalogServer.TOKEN_PATH)
        .put("iceberg.rest-catalog.oauth2.credential", id + ":" + secret)
        .put("iceberg.rest-catalog.oauth2.scope", CatalogServer.SCOPE)
        .put(trinoVersion > 480 ? "fs.s3.enabled" : "fs.native-s3.enabled", "true")
        .put("s3.endpoint", storage.toString())
        .put("s3.region", "us-east-1")
        .put("s3.path-style-access", "true")
        .put("s3.aws-access-key", id)
        .put("s3.aws-secret-key", secret)
        .buildOrThrow();
  }

  @Override
  public String toString() {
    return id;
  }
}
