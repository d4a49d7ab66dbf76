package io.lakelab.process;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Marks a folder as in use for as long as this process lives, however it ends. */
public final class DirectoryLock implements AutoCloseable {
  /** Closing any channel to a file drops the process's locks on it, so none is opened twice. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private DirectoryLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Claims an existing folder, unless a run is using it. */
  public static Optional<DirectoryLock> of(Path folder) throws IOException {
    Path file = folder.toRealPath().resolve(".lock");
    if (!HELD.add(file)) {
      return Optional.empty();
    }
    try {
      DirectoryLock lock =
          new DirectoryLock(
              file, FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
      if (lock.channel.tryLock() == null) {
        lock.close();
        return Optional.empty();
      }
      return Optional.of(lock);
    } catch (IOException e) {
      HELD.remove(file);
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
    HELD.remove(file);
  }
}
