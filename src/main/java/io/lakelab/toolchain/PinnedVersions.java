package io.lakelab.toolchain;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The versions that pom.xml pins. */
public final class PinnedVersions {
  private static final Properties VERSIONS = load();

  private PinnedVersions() {}

  public static String version(String name) {
    return requireNonNull(VERSIONS.getProperty(name), name);
  }

  private static Properties load() {
    try (InputStream in =
        requireNonNull(PinnedVersions.class.getResourceAsStream("versions.properties"))) {
      Properties versions = new Properties();
      versions.load(in);
      return versions;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
