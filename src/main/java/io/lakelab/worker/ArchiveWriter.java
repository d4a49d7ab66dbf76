package io.lakelab.worker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.TimeUnit;

/** Has a JVM write a class archive, and moves it into place only once it is whole. */
public final class ArchiveWriter {
  private static final long LIMIT_MINUTES = 5;

  private ArchiveWriter() {}

  /** Takes the java command, its argument file, the draft that it writes, and the archive. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Process dump = new ProcessBuilder(arguments[0], "@" + arguments[1]).inheritIO().start();
    if (dump.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES) && dump.exitValue() == 0) {
      Files.move(Path.of(arguments[2]), Path.of(arguments[3]), StandardCopyOption.ATOMIC_MOVE);
      // After a failure the argument file stays, and holds off the next try for a while.
      Files.delete(Path.of(arguments[1]));
    } else {
      dump.destroyForcibly();
    }
  }
}
