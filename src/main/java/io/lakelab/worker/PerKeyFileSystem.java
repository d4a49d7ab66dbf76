package io.lakelab.worker;

import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitterFactory;

/**
 * An S3 file system for each bucket and set of keys. Hadoop caches one by its bucket alone, and so
 * would lend one learner's keys to the next.
 */
public final class PerKeyFileSystem extends FilterFileSystem {
  /** Far more than the requests that a worker has in hand, so the eldest is never in use. */
  private static final int MOST_OPEN = 32;

  private static final Map<List<Object>, FileSystem> OPEN = new LinkedHashMap<>(MOST_OPEN, 1, true);

  /** Puts this class in the place of Hadoop's cache, in one session. */
  static void install(BiConsumer<String, String> settings) {
    for (String scheme : List.of("s3", "s3a")) {
      settings.accept("fs.%s.impl".formatted(scheme), PerKeyFileSystem.class.getName());
      settings.accept("fs.%s.impl.disable.cache".formatted(scheme), "true");
    }
    // S3A's own factory makes the same committer, but only for its own class.
    settings.accept(
        "mapreduce.outputcommitter.factory.scheme.s3a", FileOutputCommitterFactory.class.getName());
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
