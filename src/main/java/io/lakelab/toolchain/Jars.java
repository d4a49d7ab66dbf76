package io.lakelab.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.runtime.standalonestatic.StandaloneStaticRuntime;
import io.lakelab.process.Cache;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.result.LakelabException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.TransferEvent;
import org.eclipse.aether.util.filter.DependencyFilterUtils;
import org.jspecify.annotations.Nullable;

/**
 * Maven artifacts with all that they need at run time, resolved with the user's own settings and
 * remembered in the cache.
 *
 * @param label what the user is told is being downloaded
 * @param bom the POM whose managed versions apply, if any
 * @param excluded dependencies to leave out, as {@code group:artifact}
 */
public record Jars(
    String label, List<String> coordinates, @Nullable String bom, List<String> excluded) {
  public Jars(String label, List<String> coordinates, @Nullable String bom) {
    this(label, coordinates, bom, List.of());
  }

  public static Jars of(String label, String... coordinates) {
    return new Jars(label, List.of(coordinates), null);
  }

  /** One artifact, without what its POM says that it needs. */
  public static Path alone(String label, String coordinate, Workspace workspace) {
    return new Jars(label, List.of(coordinate), null, List.of("*:*")).resolve(workspace).get(0);
  }

  public List<Path> resolve(Workspace workspace) {
    String key = Cache.key(coordinates + " " + bom + excluded);
    return workspace.cache().locked("classpath-" + key, () -> recallOrDownload(key, workspace));
  }

  private List<Path> recallOrDownload(String key, Workspace workspace) throws IOException {
    Path file = workspace.cache().folder("classpaths").resolve(key);
    List<Path> jars = recall(file).orElse(null);
    if (jars == null) {
      jars = download(workspace.terminal());
      String listing = fingerprint(jars) + "\n" + Joiner.on('\n').join(jars) + "\n";
      Cache.replace(file, listing.getBytes(UTF_8));
    }
    return jars;
  }

  /**
   * Changes when a jar is moved, removed or rewritten. Times count in seconds, which is all that an
   * image's layers keep.
   */
  static String fingerprint(List<Path> jars) {
    return Cache.key(
        jars.stream()
            .map(Path::toFile)
            .map(jar -> jar + " " + jar.length() + " " + jar.lastModified() / 1000)
            .collect(joining("\n")));
  }

  public static String classPath(List<Path> jars) {
    return jars.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  /** The class path that the kit itself runs on. */
  public static List<Path> ofThisJvm() {
    return Splitter.on(File.pathSeparator)
        .omitEmptyStrings()
        .splitToStream(System.getProperty("java.class.path"))
        .map(Path::of)
        .filter(Files::exists)
        .toList();
  }

  private static Optional<List<Path>> recall(Path file) {
    try {
      List<String> lines = Files.readAllLines(file);
      List<Path> jars = lines.stream().skip(1).map(Path::of).toList();
      return !jars.isEmpty() && lines.get(0).equals(fingerprint(jars))
          ? Optional.of(jars)
          : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  private List<Path> download(Terminal terminal) {
    terminal.line("Finding the jars of " + label + " (first run only)");
    ContextOverrides overrides =
        ContextOverrides.create()
            .withUserSettings(true)
            .transferListener(new Progress(label, terminal))
            .build();
    try (Context maven = new StandaloneStaticRuntime().create(overrides)) {
      RepositorySystem system = maven.repositorySystem();
      RepositorySystemSession session = maven.repositorySystemSession();
      List<Dependency> managed = List.of();
      if (bom != null) {
        ArtifactDescriptorRequest pom =
            new ArtifactDescriptorRequest(
                new DefaultArtifact(bom), maven.remoteRepositories(), null);
        managed = system.readArtifactDescriptor(session, pom).getManagedDependencies();
      }

      List<Exclusion> exclusions =
          excluded.stream()
              .map(name -> name.split(":", 2))
              .map(parts -> new Exclusion(parts[0], parts[1], "*", "*"))
              .toList();
      List<Dependency> roots =
          coordinates.stream()
              .map(name -> new Dependency(new DefaultArtifact(name), "compile", false, exclusions))
              .toList();
      DependencyRequest request =
          new DependencyRequest(
              new CollectRequest(roots, managed, maven.remoteRepositories()),
              DependencyFilterUtils.classpathFilter("runtime"));
      return system.resolveDependencies(session, request).getArtifactResults().stream()
          .map(result -> result.getArtifact().getFile().toPath())
          .toList();
    } catch (RepositoryException e) {
      throw LakelabException.unreachable(
          "Cannot download %s: %s. Check the version, the network and your Maven settings."
              .formatted(label, Throwables.getRootCause(e).getMessage()));
    }
  }

  /** Reports every few seconds. The total is unknown until the last POM has been read. */
  private static final class Progress extends AbstractTransferListener {
    private static final Duration INTERVAL = Duration.ofSeconds(3);

    private final String label;
    private final Terminal terminal;
    private final Stopwatch sinceLastLine = Stopwatch.createStarted();
    private long bytes;
    private int files;

    Progress(String label, Terminal terminal) {
      this.label = label;
      this.terminal = terminal;
    }

    @Override
    public synchronized void transferProgressed(TransferEvent event) {
      bytes += event.getDataLength();
      if (sinceLastLine.elapsed().compareTo(INTERVAL) >= 0) {
        terminal.line(
            "Downloading %s: %d files, %d MB so far".formatted(label, files, bytes >> 20));
        sinceLastLine.reset().start();
      }
    }

    @Override
    public synchronized void transferSucceeded(TransferEvent event) {
      files++;
    }
  }
}
