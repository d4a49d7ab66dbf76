package io.lakelab.toolchain;

import io.lakelab.process.Fingerprint;
import io.lakelab.process.Workspace;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** The worker classes alone in a jar, so that none of the kit's libraries meets an engine's. */
public final class WorkerJar {
  private static final List<String> PACKAGES = List.of("io/lakelab/protocol", "io/lakelab/worker");

  private WorkerJar() {}

  public static Path in(Workspace workspace) {
    Path jar = workspace.scratch("jars").resolve("lakelab-worker.jar");
    return workspace.cache().locked("worker-jar", () -> Files.exists(jar) ? jar : pack(jar));
  }

  private static Path pack(Path jar) throws IOException {
    Path source = Fingerprint.codeSource(WorkerJar.class);
    try (FileSystem kit = Files.isDirectory(source) ? null : FileSystems.newFileSystem(source)) {
      pack(kit == null ? source : kit.getPath("/"), jar);
    }
    return jar;
  }

  private static void pack(Path root, Path jar) throws IOException {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (String folder : PACKAGES) {
        try (DirectoryStream<Path> classes =
            Files.newDirectoryStream(root.resolve(folder), "*.class")) {
          for (Path file : classes) {
            out.putNextEntry(new JarEntry(folder + "/" + file.getFileName()));
            Files.copy(file, out);
          }
        }
      }
    }
  }
}
