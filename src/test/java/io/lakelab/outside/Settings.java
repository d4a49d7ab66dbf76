package io.lakelab.outside;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.engine.Account;
import io.lakelab.storage.StorageAccess;
import io.lakelab.testing.Folders;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An environment file that a test builds key by key. */
public final class Settings {
  private final Map<String, Object> root = new LinkedHashMap<>();

  /** A learner's bucket and REST catalog, with the kit's own Spark and everything else absent. */
  public static Settings of(StorageAccess storage, String bucket, String catalog, URI uri) {
    return new Settings()
        .account("", storage, bucket, catalog)
        .set("catalog.uri", uri)
        .set("storage.endpoint", storage.endpoint())
        .set("spark.mode", "local")
        .set("trino", "absent")
        .set("shared", "absent")
        .set("classmate", "absent")
        .set("manager", "absent");
  }

  /** An embedded lakehouse whose accounts differ only in the variables KEY and SECRET. */
  public static Settings ofRoster(Account any) {
    return of(
            any.storage(),
            any.bucket(),
            any.catalog().name(),
            URI.create(any.catalog().properties().get("uri")))
        .set("storage.access-key", "${KEY}")
        .set("storage.secret-key", "${SECRET}")
        .set("catalog.warehouse", any.catalog().name())
        .set("catalog.credential", "${KEY}:${SECRET}")
        .set("catalog.scope", "PRINCIPAL_ROLE:ALL");
  }

  /** The keys and names of an account, under a prefix such as {@code manager.}. */
  @CanIgnoreReturnValue
  public Settings account(String prefix, StorageAccess storage, String bucket, String catalog) {
    return set(prefix + "storage.bucket", bucket)
        .set(prefix + "storage.access-key", storage.accessKey())
        .set(prefix + "storage.secret-key", storage.secretKey())
        .set(prefix + "catalog.name", catalog);
  }

  @CanIgnoreReturnValue
  public Settings trino(URI url) {
    return set("trino.url", url).set("trino.user", OfficialTrino.USER);
  }

  /** Sets a dotted key, in place of whatever stood on its way. */
  @CanIgnoreReturnValue
  @SuppressWarnings("unchecked")
  public Settings set(String path, Object value) {
    List<String> keys = Splitter.on('.').splitToList(path);
    Map<String, Object> section = root;
    for (String key : keys.subList(0, keys.size() - 1)) {
      section =
          (Map<String, Object>)
              section.compute(key, (name, old) -> old instanceof Map ? old : new LinkedHashMap<>());
    }
    section.put(Iterables.getLast(keys), value instanceof Map ? value : value.toString());
    return this;
  }

  /** Writes the file, and returns the value for {@code --env}. */
  public String in(Path folder) throws IOException {
    return Folders.write(
            folder.resolve("course.yaml"), new org.yaml.snakeyaml.Yaml().dumpAsMap(root))
        .toString();
  }
}
