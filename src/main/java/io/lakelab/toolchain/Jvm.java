package io.lakelab.toolchain;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import io.lakelab.process.Workspace;
import io.lakelab.protocol.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** How to start an engine's JVM: its JDK, flags, class path and class archive. */
public final class Jvm {
  /** On a short run the optimising compiler and a concurrent collector cost more than they give. */
  public static final List<String> QUICK_START =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC",
          "-Xms256m",
          "-Xmx1g",
          "-XX:MetaspaceSize=256m",
          "-XX:MaxTenuringThreshold=1");

  /** Less inlining is less to compile, which pays in a JVM whose code hardly runs twice. */
  public static final String LITTLE_INLINING = "-XX:C1MaxInlineSize=8";

  /** Spares a JVM the check of an archive that a worker of this run has already passed. */
  public static final String TRUST_ARCHIVE = "-XX:-VerifySharedSpaces";

  /** Variables that would lead a child to the user's own accounts or installations. */
  private static final Pattern FOREIGN =
      Pattern.compile("(AWS|SPARK|HADOOP|PYSPARK)_.*|_?(JDK_)?JAVA_(TOOL_)?OPTIONS");

  private final Workspace workspace;
  private final Jdk jdk;
  private final List<String> flags;
  private final List<Path> jars;
  private final CdsArchive archive;

  public Jvm(Workspace workspace, Jdk jdk, List<String> flags, List<Path> jars) {
    this.workspace = workspace;
    this.jdk = jdk;
    this.flags = flags;
    this.jars = jars;
    this.archive = new CdsArchive(workspace, jdk, flags, jars);
  }

  /** The command that runs a worker's main class in a new scratch folder. */
  public ProcessBuilder command(String mainClass, List<String> moreFlags) {
    Path folder = workspace.newScratch("jvm");
    List<String> own = Stream.concat(moreFlags.stream(), Stream.of(listingFlag())).toList();
    // The worker comes last, so that the archive outlives a new build of the kit.
    ProcessBuilder command =
        new ProcessBuilder(words(mainClass, own, List.of(WorkerJar.in(workspace)), folder, folder))
            .directory(folder.toFile());
    command.environment().keySet().removeIf(FOREIGN.asMatchPredicate());
    String empty = argumentFile(folder.resolve("empty"), List.of()).toString();
    command.environment().put("AWS_CONFIG_FILE", empty);
    command.environment().put("AWS_SHARED_CREDENTIALS_FILE", empty);
    command.environment().putAll(Map.of("AWS_EC2_METADATA_DISABLED", "true", "NO_COLOR", "1"));

    return command;
  }

  /** The words that run a main class, with their arguments in a file in a folder. */
  public List<String> words(
      String mainClass, List<String> moreFlags, List<Path> moreJars, Path folder, Path temporary) {
    List<String> arguments =
        Stream.of(
                flags,
                archive.reading(),
                moreFlags,
                List.of(
                    "-XX:-UsePerfData",
                    "-XX:+ExitOnOutOfMemoryError",
                    "-Dfile.encoding=UTF-8",
                    "-Duser.timezone=UTC",
                    "-Djava.io.tmpdir=" + temporary,
                    "-cp",
                    Jars.classPath(Stream.concat(jars.stream(), moreJars.stream()).toList()),
                    mainClass))
            .flatMap(List::stream)
            .toList();
    return List.of(
        jdk.java().toString(), "@" + argumentFile(folder.resolve("java.args"), arguments));
  }

  /** The flag that makes a JVM list its classes, in {@link #classLists}, for the next archive. */
  public String listingFlag() {
    return archive.listing();
  }

  public Path classLists() {
    return archive.lists();
  }

  /** All that the JVM reads, for a sandbox to let in. */
  public List<Path> reads() {
    return Stream.concat(Stream.of(jdk.home(), archive.archive()), jars.stream()).toList();
  }

  /** Takes what a started worker said of its JVM, and returns the rest of what it said. */
  public Map<String, String> started(Map<String, String> facts) {
    Map<String, String> rest = new LinkedHashMap<>(facts);
    archive.discardUnlessUsed(Strings.nullToEmpty(rest.remove(Wire.VM_INFO)));
    return rest;
  }

  /** Writes arguments to a file, since a class path can be longer than a command line may be. */
  static Path argumentFile(Path file, List<String> arguments) {
    List<String> quoted =
        Lists.transform(
            arguments, word -> '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
    return Uncheck.get(() -> Files.write(file, quoted));
  }
}
