package io.lakelab.environment.embedded;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Pattern;

/**
 * The table files that a purge or an expiry deleted, kept so that each logged state can be read.
 */
record DeletedFiles(Path bucket, Path aside) {
  private static final Pattern TABLE_FILE =
      Pattern.compile("(^|[/\\\\])(data|metadata)[/\\\\].*\\.(parquet|orc|avro|puffin)$");

  /** Moves a file out of the bucket, if it is there and may be a table's. */
  void keep(Path file) throws IOException {
    if (file.startsWith(bucket)
        && Files.isRegularFile(file)
        && TABLE_FILE.matcher(bucket.relativize(file).toString()).find()) {
      Path kept = aside.resolve(bucket.relativize(file));
      MoreFiles.createParentDirectories(kept);
      Files.move(file, kept, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  /** Puts each file back, unless another has been written in its place. */
  void restore() throws IOException {
    for (Path kept :
        Iterables.filter(MoreFiles.fileTraverser().breadthFirst(aside), Files::isRegularFile)) {
      Path file = bucket.resolve(aside.relativize(kept));
      if (Files.exists(file)) {
        Files.delete(kept);
      } else {
        MoreFiles.createParentDirectories(file);
        Files.copy(kept, file);
      }
    }
  }

  boolean contains(String key) {
    return Files.isRegularFile(aside.resolve(key));
  }
}
