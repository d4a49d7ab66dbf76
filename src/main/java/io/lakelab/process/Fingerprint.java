package io.lakelab.process;

import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Hashes of code and of folders, which change when their content does. */
public final class Fingerprint {
  private Fingerprint() {}

  /**
   * Of the jar or folder that holds a class. A jar that is built again from the same source is the
   * same.
   */
  public static String ofCodeBeside(Class<?> type) {
    Path source = codeSource(type);
    if (Files.isDirectory(source)) {
      return Cache.key(ofEachFile(source).toString());
    }
    try (ZipFile jar = new ZipFile(source.toFile())) {
      return Cache.key(
          jar.stream()
              .filter(entry -> !entry.getName().startsWith("META-INF/"))
              .map(entry -> entry.getName() + " " + entry.getCrc())
              .sorted()
              .collect(joining("\n")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each file below a folder, by its path from there. */
  public static SortedMap<String, String> ofEachFile(Path folder) {
    SortedMap<String, String> hashes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        hashes.put(
            folder.relativize(file).toString(),
            MoreFiles.asByteSource(file).hash(Hashing.murmur3_128()).toString());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return hashes;
  }

  public static Path codeSource(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
