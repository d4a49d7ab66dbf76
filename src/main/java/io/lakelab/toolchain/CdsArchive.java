package io.lakelab.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.lakelab.input.Folder;
import io.lakelab.process.Cache;
import io.lakelab.process.Workspace;
import io.lakelab.result.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The class archive (AppCDS) of one JDK and class path, which about halves a JVM's start. Every JVM
 * lists the classes that it loads. When a run ends and the list has grown, the archive is written
 * anew by a process that outlives the run, so nobody waits for it.
 */
final class CdsArchive {
  private static final double GROWTH_WORTH_A_DUMP = 1.05;
  private static final Duration DUMP_LIMIT = Duration.ofMinutes(10);
  private static final Duration KEPT_UNUSED = Duration.ofDays(30);
  private static final String PER_RUN_ID = " id: ";

  private final Workspace workspace;
  private final Jdk jdk;
  private final List<String> flags;
  private final List<Path> jars;
  private final Path folder;
  private final Path lists;

  /** An archive that is brought up to date when the workspace closes. */
  CdsArchive(Workspace workspace, Jdk jdk, List<String> flags, List<Path> jars) {
    this.workspace = workspace;
    this.jdk = jdk;
    this.flags = flags;
    this.jars = jars;
    String key =
        Cache.key(
            flags
                + Jars.fingerprint(List.of(jdk.home().resolve("lib/modules")))
                + Jars.fingerprint(jars));
    this.folder = workspace.cache().root().resolve("archives").resolve(key);
    this.lists = workspace.scratch("classes-" + key);
    workspace.own(
        () -> workspace.cache().locked("archives", () -> !workspace.isInterrupted() && update()));
  }

  /**
   * The flags that make a JVM check the archive, and use it at the address that it was made for.
   */
  List<String> reading() {
    return Files.exists(archive())
        ? List.of(
            "-XX:SharedArchiveFile=" + archive(),
            "-XX:+VerifySharedSpaces",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:ArchiveRelocationMode=0")
        : List.of();
  }

  /** The flag that makes a JVM list what it loads, for the next archive. */
  String listing() {
    return "-XX:DumpLoadedClassList=" + lists.resolve(Secrets.randomHex(4));
  }

  Path lists() {
    return lists;
  }

  /** Throws the archive away if a JVM's description of itself shows that it found it damaged. */
  void discardUnlessUsed(String vmInfo) {
    if (!vmInfo.contains("sharing")) {
      workspace.cache().locked("archives", () -> Files.deleteIfExists(archive()));
    }
  }

  Path archive() {
    return folder.resolve("classes.jsa");
  }

  private boolean update() throws IOException {
    Path known = Files.createDirectories(folder).resolve("classes.txt");
    Set<String> classes = new LinkedHashSet<>(read(known));
    Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
    deleteUnused();
    int before = classes.size();
    for (Path list : Folder.entries(lists).toList()) {
      classes.addAll(read(list));
    }
    boolean wanted = classes.size() > (Files.exists(archive()) ? before * GROWTH_WORTH_A_DUMP : 0);
    if (wanted && !isBeingWritten()) {
      Cache.replace(known, (String.join("\n", classes) + "\n").getBytes(UTF_8));
      dump(known);
    }
    return wanted;
  }

  /** The whole lines of a class list, less those that make sense in one run only. */
  private static List<String> read(Path list) throws IOException {
    String text = Files.exists(list) ? new String(Files.readAllBytes(list), UTF_8) : "";
    return text.substring(0, text.lastIndexOf('\n') + 1)
        .lines()
        .filter(
            line ->
                !line.startsWith("#")
                    && !line.startsWith("@cp")
                    && !line.contains(" source: ")
                    && !line.contains("io/lakelab/worker/")
                    && !line.contains("io/lakelab/protocol/"))
        .map(line -> line.contains(PER_RUN_ID) ? line.substring(0, line.indexOf(PER_RUN_ID)) : line)
        .toList();
  }

  /** An archive takes about 200 MB, and each new JDK or engine version leaves one behind. */
  private void deleteUnused() throws IOException {
    Instant oldest = Instant.now().minus(KEPT_UNUSED);
    for (Path other : Folder.entries(requireNonNull(folder.getParent())).toList()) {
      if (Files.getLastModifiedTime(other).toInstant().isBefore(oldest)) {
        Workspace.delete(other);
      }
    }
  }

  private boolean isBeingWritten() {
    Instant started = Instant.ofEpochMilli(folder.resolve("dump.args").toFile().lastModified());
    return started.plus(DUMP_LIMIT).isAfter(Instant.now());
  }

  private void dump(Path classes) throws IOException {
    Path draft = folder.resolve("draft.jsa");
    Files.deleteIfExists(draft);
    List<String> arguments = new ArrayList<>(flags);
    arguments.addAll(
        List.of(
            "-Xshare:dump",
            "-Xlog:disable",
            "-XX:SharedClassListFile=" + classes,
            "-XX:SharedArchiveFile=" + draft,
            "-cp",
            Jars.classPath(jars)));
    Path argumentFile = Jvm.argumentFile(folder.resolve("dump.args"), arguments);
    List<String> command = new ArrayList<>();
    Conda.onPath("nice").ifPresent(nice -> command.add(nice.toString()));
    Path writer = folder.resolve("writer.jar");
    Files.copy(WorkerJar.in(workspace), writer, StandardCopyOption.REPLACE_EXISTING);
    Stream.of(jdk.java(), "-Xmx32m", "-cp", writer, "io.lakelab.worker.ArchiveWriter")
        .forEach(word -> command.add(word.toString()));
    Stream.of(jdk.java(), argumentFile, draft, archive())
        .forEach(path -> command.add(path.toString()));

    new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("dump.log").toFile())
        .start()
        .getOutputStream()
        .close();
  }
}
