package io.lakelab.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The versions that pom.xml pins. */
public final class Pinned {
  private static final Properties VERSIONS = load();

  private Pinned() {}

  public static String version(String name) {
    return requireNonNull(VERSIONS.getProperty(name), name);
  }

  private static Properties load() {
    try (InputStream in = requireNonNull(Pinned.class.getResourceAsStream("versions.properties"))) {
      Properties versions = new Properties();
      versions.load(in);
      return versions;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
