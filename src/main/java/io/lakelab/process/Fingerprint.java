package io.lakelab.process;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipFile;
import org.apache.commons.io.function.Uncheck;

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
    for (Path file :
        Iterables.filter(MoreFiles.fileTraverser().breadthFirst(folder), Files::isRegularFile)) {
      HashCode hash = Uncheck.apply(MoreFiles.asByteSource(file)::hash, Hashing.murmur3_128());
      hashes.put(folder.relativize(file).toString(), hash.toString());
    }

    return hashes;
  }

  public static Path codeSource(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
