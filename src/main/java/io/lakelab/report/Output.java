package io.lakelab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.lab.TextFile;
import io.lakelab.result.Problem;
import io.lakelab.result.Results;
import io.lakelab.runtime.Cache;
import io.lakelab.runtime.Claim;
import io.lakelab.runtime.Terminal;
import io.lakelab.runtime.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The folder of a job's report, held for one run. */
public final class Output implements AutoCloseable {
  private static final List<String> FILES = List.of("index.html", "results.json", "junit.xml");

  private final Path folder;
  private final Claim claim;

  private Output(Path folder, Claim claim) {
    this.folder = folder;
    this.claim = claim;
  }

  /** Takes the folder or, while another run has it, the same name with a number. */
  public static Output claimOrNext(Path wanted) {
    Path base = wanted.toAbsolutePath().normalize();
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> claim(number == 1 ? base : Path.of(base + "-" + number)))
        .flatMap(Optional::stream)
        .findFirst()
        .orElseThrow();
  }

  /**
   * Takes the folder, unless another run has it. Its old report goes, lest it pass for the new one.
   */
  public static Optional<Output> claim(Path folder) {
    try {
      Optional<Claim> claim = Claim.of(Files.createDirectories(folder));
      if (claim.isPresent()) {
        for (String name : FILES) {
          Files.deleteIfExists(folder.resolve(name));
        }
        for (File log :
            requireNonNullElse(
                folder.resolve("logs").toFile().listFiles((parent, name) -> name.endsWith(".log")),
                new File[0])) {
          Files.delete(log.toPath());
        }
      }
      return claim.map(held -> new Output(folder.toAbsolutePath().normalize(), held));
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
  }

  public Path folder() {
    return folder;
  }

  public Path index() {
    return folder.resolve("index.html");
  }

  /** A workspace whose logs go beside the report. */
  public Workspace workspace(Terminal terminal) {
    return new Workspace(Cache.standard(), terminal, folder.resolve("logs"));
  }

  /** Writes the usual report, and returns the results as written: with their secrets masked. */
  @CanIgnoreReturnValue
  public Results write(Results results) {
    return write(results, masked -> Html.page("results", Map.of("results", masked)));
  }

  /** The same, with a page of the job's own. */
  @CanIgnoreReturnValue
  public Results write(Results results, Function<Results, String> page) {
    Results masked = Json.masked(results, Results.class);
    write("results.json", Json.text(masked));
    write("junit.xml", JunitXml.of(masked));
    write("index.html", page.apply(masked));
    return masked;
  }

  /** Writes one more file of the report. */
  public void write(String name, String content) {
    replace(folder.resolve(name), content);
  }

  /** Writes a file anywhere, so that a reader sees all of it or none. */
  public static void replace(Path target, String content) {
    Path file = target.toAbsolutePath();
    try {
      Files.createDirectories(file.getParent());
      Path draft =
          Files.write(
              file.resolveSibling("." + file.getFileName() + ".draft"), content.getBytes(UTF_8));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw unwritable(file, e);
    }
  }

  @Override
  public void close() {
    try {
      claim.close();
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
  }

  private static Problem unwritable(Path folder, IOException cause) {
    return Problem.badInput(
        "Cannot write the report to %s (%s). Choose another folder with --out."
            .formatted(TextFile.show(folder), cause));
  }
}
