package io.lakelab.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakelab.process.Cache;
import io.lakelab.process.Workspace;
import io.lakelab.protocol.Wire;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The class archive of the kit's own JVM. The launcher has that JVM list its classes in a folder,
 * and reads from the same folder where the archive is.
 */
public final class LauncherArchive {
  private static final String FOLDER_PROPERTY = "lakelab.launcher";
  private static final String LIST = "loaded-";
  private static final List<String> FLAGS = List.of("-XX:+UseSerialGC", "-Xmx768m");

  private LauncherArchive() {}

  /**
   * Has the archive brought up to date when the workspace closes, if the launcher started this JVM.
   */
  public static void keep(Workspace workspace) {
    String folder = System.getProperty(FOLDER_PROPERTY);
    Optional<Jdk> jdk = Jdk.at(Path.of(System.getProperty("java.home")));
    if (folder == null || jdk.isEmpty()) {
      return;
    }
    CdsArchive archive = new CdsArchive(workspace, jdk.get(), FLAGS, Jars.ofThisJvm());
    archive.discardUnlessUsed(System.getProperty(Wire.VM_INFO));
    workspace.own(
        () -> {
          collect(Path.of(folder), archive.lists());
          point(Path.of(folder, "archive"), archive.archive(), workspace.cache());
        });
  }

  /** Takes this run's list, and those of runs that have ended. */
  private static void collect(Path folder, Path lists) throws IOException {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(folder, LIST + "*")) {
      for (Path list : all) {
        long process = Long.parseLong(list.getFileName().toString().substring(LIST.length()));
        if (ProcessHandle.of(process)
            .filter(other -> !other.equals(ProcessHandle.current()))
            .isEmpty()) {
          Files.move(list, lists.resolve(list.getFileName()));
        }
      }
    }
  }

  /** Each build of the kit has an archive of its own, so the last one's goes. */
  private static void point(Path pointer, Path archive, Cache cache) throws IOException {
    String last =
        Files.exists(pointer) ? new String(Files.readAllBytes(pointer), UTF_8).strip() : "";
    if (!last.equals(archive.toString())) {
      Cache.replace(pointer, (archive + "\n").getBytes(UTF_8));
      if (last.startsWith(cache.root() + File.separator) && last.endsWith(".jsa")) {
        Files.deleteIfExists(Path.of(last));
      }
    }
  }
}
