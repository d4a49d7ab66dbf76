package io.lakelab.worker;

import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;

/**
 * An S3 file system for each bucket and set of keys. Hadoop caches one by its bucket alone, and so
 * would lend one learner's keys to the next.
 */
public final class PerKeyFileSystem extends FilterFileSystem {
  /** Far more than the requests that a worker has in hand, so the eldest is never in use. */
  private static final int MOST_OPEN = 32;

  private static final Map<List<Object>, FileSystem> OPEN = new LinkedHashMap<>(MOST_OPEN, 1, true);

  /** The settings that put this class in the place of Hadoop's cache. */
  static Map<String, String> settings() {
    String name = PerKeyFileSystem.class.getName();
    return Map.of(
        "fs.s3a.impl",
        name,
        "fs.s3a.impl.disable.cache",
        "true",
        "fs.s3.impl",
        name,
        "fs.s3.impl.disable.cache",
        "true");
  }

  @Override
  public void initialize(URI uri, Configuration settings) throws IOException {
    List<Object> key = List.of(uri.resolve("/"), settings.getPropsWithPrefix("fs.s3a."));
    synchronized (OPEN) {
      if (!OPEN.containsKey(key)) {
        Configuration own = new Configuration(settings);
        own.set("fs.%s.impl".formatted(uri.getScheme()), "org.apache.hadoop.fs.s3a.S3AFileSystem");
        OPEN.put(key, FileSystem.newInstance(uri, own));
      }
      fs = OPEN.get(key);
      if (OPEN.size() > MOST_OPEN) {
        OPEN.remove(OPEN.keySet().iterator().next()).close();
      }
    }
  }

  @Override
  public void close() {
    // Other sessions may share the file system within.
  }
}
