package io.lakelab.init.solution;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import io.lakelab.input.TextFile;
import io.lakelab.result.LakelabException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.function.Uncheck;

/** The data files that some files and folders hold, each under the name that it has in the lab. */
final class DataPaths {
  private static final int MOST_FILES = 500;

  private DataPaths() {}

  /**
   * A folder's files are named by their paths in it, without those that a system or Spark left
   * there.
   */
  static SortedMap<String, Path> read(List<Path> paths) {
    SortedMap<String, Path> files = new TreeMap<>();
    for (Path path : paths) {
      if (Files.notExists(path)) {
        throw LakelabException.badInput("%s does not exist.".formatted(TextFile.show(path)));
      }
      Path root = Files.isDirectory(path) ? Uncheck.get(path::toRealPath) : path;
      for (Path file :
          Iterables.filter(MoreFiles.fileTraverser().breadthFirst(root), Files::isRegularFile)) {
        String name =
            (file.equals(root) ? file.getFileName() : root.relativize(file))
                .toString()
                .replace('\\', '/');
        if (!name.matches("(?i)(.*/)?([._~].*|Thumbs\\.db|desktop\\.ini)")) {
          add(name, file, files);
        }
      }
    }
    return files;
  }

  private static void add(String name, Path file, Map<String, Path> files) {
    Path twin = files.put(name, file);
    if (twin != null && !twin.equals(file)) {
      throw LakelabException.badInput(
          "%s and %s have one name, and a data file is found by its name."
              .formatted(TextFile.show(twin), TextFile.show(file)));
    }
    if (name.matches("(hidden|solutions|starter|mistakes)/.*|.*[\":].*")) {
      throw LakelabException.badInput(
          "%s has a name that a lab cannot give to its data. Rename it, or its folder."
              .formatted(TextFile.show(file)));
    }
    if (files.size() > MOST_FILES) {
      throw LakelabException.badInput(
          "The data is past the limit of %d files.".formatted(MOST_FILES));
    }
  }
}
