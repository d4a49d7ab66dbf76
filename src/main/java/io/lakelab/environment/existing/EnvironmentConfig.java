package io.lakelab.environment.existing;

import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.Account;
import io.lakelab.engine.Role;
import io.lakelab.engine.trino.TrinoAccess;
import io.lakelab.input.TextFile;
import io.lakelab.result.LakelabException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an environment file says.
 *
 * @param absent the parts that the file declares absent, by key, each with its reason
 * @param aliases null if the lab's own apply
 */
public record EnvironmentConfig(
    Path file,
    String name,
    Map<Role, Account> accounts,
    Map<Role, TrinoAccess> trino,
    @Nullable Shared shared,
    Map<String, String> absent,
    @Nullable List<String> aliases,
    SparkChoice spark,
    @Nullable Path caCertificate) {
  /** The bucket and the catalog that a course shares. */
  public record Shared(String bucket, String catalog) {}

  /** A part, or the reason why a scenario cannot have it. */
  <T> T require(String key, @Nullable T part) {
    if (part != null) {
      return part;
    }
    String reason = absent.get(key);
    if (reason != null) {
      throw new NotCheckableException(reason);
    }
    throw LakelabException.badInput(
        "%s says nothing of \"%s\", which a scenario needs. Describe it, or write \"%s: absent\" to leave such scenarios out."
            .formatted(TextFile.show(file), key, key));
  }
}
