package io.lakelab.toolchain;

import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.base.Strings;
import io.lakelab.process.ChildProcess;
import io.lakelab.process.Workspace;
import io.lakelab.result.LakelabException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Installs programs from conda-forge into the cache, with whichever client is on the PATH. */
public final class Conda {
  /** A name with or without versions. It can name no other channel, file or option. */
  public static final String PACKAGE =
      "(?!.*\\.(conda|bz2|ya?ml|txt|lock)$)[a-z0-9_][a-z0-9_.-]*([=<>!]=?[\\w.*]+(,[=<>!]=?[\\w.*]+)*)?";

  public static final String PACKAGE_DESCRIPTION =
      "a package of conda-forge, such as seaborn or polars=1.30";

  private static final List<String> CLIENTS = List.of("micromamba", "mamba", "conda");
  private static final Duration TIME_LIMIT = Duration.ofMinutes(15);
  private static final Duration REPORT_EVERY = Duration.ofSeconds(10);

  private static final String MARKER = ".installed";

  private Conda() {}

  /**
   * The prefix that holds these packages, installed now if need be.
   *
   * @param advice what to tell the user if they cannot be installed
   */
  public static Path install(
      Workspace workspace, String name, List<String> packages, String advice) {
    return workspace
        .cache()
        .locked(
            "tool-" + name,
            () -> {
              // A conda prefix cannot be moved, so a marker tells a whole install from a broken-off
              // one.
              Path prefix = workspace.cache().folder("tools").resolve(name);
              Path marker = prefix.resolve(MARKER);
              if (Files.exists(marker)) {
                return prefix;
              }
              Path client = client().orElseThrow(() -> LakelabException.unreachable(advice));
              Workspace.delete(prefix);
              List<String> command =
                  new ArrayList<>(
                      List.of(
                          client.toString(),
                          "create",
                          "--yes",
                          "--quiet",
                          "--prefix",
                          prefix.toString(),
                          "--override-channels",
                          "--channel",
                          "conda-forge"));
              command.addAll(packages);
              Path log = workspace.log("install-" + name);
              ChildProcess installer =
                  workspace.own(new ChildProcess(new ProcessBuilder(command), log));
              Stopwatch watch = Stopwatch.createStarted();
              do {
                workspace
                    .terminal()
                    .line(
                        "Installing %s with %s (first run only), %d s so far"
                            .formatted(
                                String.join(", ", packages),
                                client.getFileName(),
                                watch.elapsed().toSeconds()));
              } while (!installer.endsWithin(REPORT_EVERY)
                  && watch.elapsed().compareTo(TIME_LIMIT) < 0);
              if (installer.isAlive() || installer.exitCode() != 0) {
                installer.close();
                throw LakelabException.unreachable(
                    "%s (%s could not install it; see %s)"
                        .formatted(advice, client.getFileName(), log));
              }
              Files.createFile(marker);
              return prefix;
            });
  }

  static Optional<Path> client() {
    return CLIENTS.stream().flatMap(program -> onPath(program).stream()).findFirst();
  }

  static boolean has(Workspace workspace, String name) {
    return Files.exists(workspace.cache().root().resolve("tools").resolve(name).resolve(MARKER));
  }

  /** A program on the PATH. */
  public static Optional<Path> onPath(String program) {
    return Splitter.on(File.pathSeparator)
        .omitEmptyStrings()
        .splitToStream(Strings.nullToEmpty(System.getenv("PATH")))
        .flatMap(folder -> Stream.of(new File(folder, program), new File(folder, program + ".exe")))
        .filter(file -> file.isFile() && file.canExecute())
        .map(File::toPath)
        .findFirst();
  }
}
