package io.lakelab.lab;

import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import io.lakelab.input.ClosestMatch;
import io.lakelab.input.TextFile;
import io.lakelab.result.LakelabException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A lab's data files.
 *
 * @param keys the files that a learner starts with, and the key of each in the bucket
 */
public record Fixtures(Path folder, Map<String, String> keys) {
  /** Below this, settings for small data are faster than Spark's own. */
  private static final long LARGE_BYTES = 16L << 20;

  /** A file in the folder, by its path from there. */
  public Path file(String name) {
    Path file = folder.resolve(name).normalize();
    if (!file.startsWith(folder) || !Files.isRegularFile(file)) {
      throw LakelabException.badInput(
          "There is no fixture \"%s\" in %s.%s"
              .formatted(name, TextFile.show(folder), ClosestMatch.hint(name, names())));
    }
    return file;
  }

  /** Where the file goes in a bucket. */
  public String key(String name) {
    return keys.getOrDefault(name, name);
  }

  public boolean areLarge() {
    return names().stream().anyMatch(name -> folder.resolve(name).toFile().length() > LARGE_BYTES);
  }

  /** Every file in the folder, by its path from there. */
  public List<String> names() {
    return Streams.stream(MoreFiles.fileTraverser().breadthFirst(folder))
        .filter(Files::isRegularFile)
        .map(file -> folder.relativize(file).toString().replace('\\', '/'))
        .sorted()
        .toList();
  }
}
