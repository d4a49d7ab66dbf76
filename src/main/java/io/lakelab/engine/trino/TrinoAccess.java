package io.lakelab.engine.trino;

import java.net.URI;
import java.util.Map;

/**
 * Where Trino is and how to sign in.
 *
 * @param properties for the JDBC driver
 * @param catalog what Trino calls the account's own catalog
 */
public record TrinoAccess(URI url, Map<String, String> properties, String catalog) {
  @Override
  public String toString() {
    return url.toString();
  }
}
