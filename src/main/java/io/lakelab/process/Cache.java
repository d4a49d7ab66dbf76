package io.lakelab.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.hash.Hashing;
import io.lakelab.result.LakelabException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The folder that keeps class paths, class archives and installed tools between runs. */
public record Cache(Path root) {

  /** Work on the cache. */
  public interface Task<T> {
    T run() throws IOException;
  }

  public static Cache standard() {
    String chosen = System.getenv("LAKELAB_CACHE");
    if (!Strings.isNullOrEmpty(chosen)) {
      return new Cache(Path.of(chosen).toAbsolutePath());
    }
    String base = System.getenv("XDG_CACHE_HOME");
    return new Cache(
        (Strings.isNullOrEmpty(base)
                ? Path.of(System.getProperty("user.home"), ".cache")
                : Path.of(base))
            .resolve("lakelab"));
  }

  public Path folder(String name) throws IOException {
    return Files.createDirectories(root.resolve(name));
  }

  /** Runs a task while no other thread or run works on the same entry. */
  public <T> T locked(String entry, Task<T> task) {
    try (DirectoryLock lock = DirectoryLock.await(folder("locks"), entry)) {
      return task.run();

    } catch (IOException e) {
      throw unusable(e);
    }
  }

  LakelabException unusable(IOException cause) {
    return LakelabException.unreachable(
        "Cannot use the cache folder %s (%s). Set LAKELAB_CACHE to a folder that you can write to."
            .formatted(root, cause));
  }

  /** A short name that changes whenever the text does. */
  public static String key(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 16);
  }

  /** Writes a file that its owner alone may read, so that they see all of it or none. */
  public static void replace(Path file, byte[] content) throws IOException {
    Path draft = Files.createTempFile(file.getParent(), "draft", null);
    Files.write(draft, content);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
