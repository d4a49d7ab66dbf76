package io.lakelab.toolchain;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.lakelab.input.Folder;
import io.lakelab.process.Workspace;
import io.lakelab.result.LakelabException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Java installation that an engine can run on. */
public record Jdk(Path home, int feature) {
  private static final Pattern VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d+)");

  /** Finds a JDK of this feature release, whatever JDK runs the kit, or installs one. */
  public static Jdk find(int feature, String engine, Workspace workspace) {

    return first(feature, candidates()).orElseGet(() -> install(feature, engine, workspace));
  }

  private static Jdk install(int feature, String engine, Workspace workspace) {
    String advice =
        "%s needs JDK %d: install it and name its folder in LAKELAB_JDKS, or install micromamba and lakelab will fetch it."
            .formatted(engine, feature);
    Path prefix = Conda.install(workspace, "jdk-" + feature, List.of("openjdk=" + feature), advice);
    return first(feature, Stream.of("lib/jvm", "Library/lib/jvm", "").map(prefix::resolve))
        .orElseThrow(() -> LakelabException.unreachable(advice));
  }

  private static Optional<Jdk> first(int feature, Stream<Path> homes) {
    return homes
        .flatMap(home -> at(home).stream())
        .filter(jdk -> jdk.feature() == feature)
        .findFirst();
  }

  /** The JDK in this folder, if it holds one. */
  public static Optional<Jdk> at(Path home) {
    try {
      Matcher version = VERSION.matcher(Files.readString(home.resolve("release")));
      return version.find() && Files.isDirectory(home.resolve("bin"))
          ? Optional.of(new Jdk(home.toRealPath(), Integer.parseInt(version.group(1))))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public Path java() {
    return home.resolve("bin").resolve("java");
  }

  private static Stream<Path> candidates() {
    Path own = Path.of(System.getProperty("java.home"));
    String chosen = System.getenv("LAKELAB_JDKS");
    if (chosen != null) {
      return Stream.concat(
          Splitter.on(File.pathSeparator).omitEmptyStrings().splitToStream(chosen).map(Path::of),
          Stream.of(own));
    }
    Stream<Path> named =
        new TreeMap<>(System.getenv())
            .entrySet().stream()
                .filter(variable -> variable.getKey().startsWith("JAVA_HOME"))
                .map(variable -> Path.of(variable.getValue()));
    String user = System.getProperty("user.home");
    Stream<Path> installed =
        Stream.of(
                "/usr/lib/jvm",
                "/usr/java",
                "/opt/java",
                "/Library/Java/JavaVirtualMachines",
                user + "/Library/Java/JavaVirtualMachines",
                user + "/.sdkman/candidates/java",
                user + "/.jdks",
                "C:/Program Files/Java",
                "C:/Program Files/Eclipse Adoptium",
                "C:/Program Files/Microsoft")
            .flatMap(folder -> Folder.entries(Path.of(folder)))
            .flatMap(home -> Stream.of(home, home.resolve("Contents/Home")));
    return Streams.concat(Stream.of(own), named, installed);
  }
}
