package io.lakelab.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Streams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.cli.Main;
import io.lakelab.input.CsvFile;
import io.lakelab.process.Terminal;
import io.lakelab.report.Json;
import io.lakelab.result.Results;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the real launcher in a process of its own, as a user would. */
public final class Lakelab {
  public static final Path HOME = Path.of("").toAbsolutePath();
  private static final Duration LIMIT = Duration.ofMinutes(20);

  private final Path folder;
  private List<String> prefix = List.of();
  private final Map<String, String> variables = new HashMap<>();

  /** A command that has ended. */
  public record Outcome(int exit, String output, Path out) {
    public Results results() throws IOException {
      return Json.MAPPER.readValue(out.resolve("results.json").toFile(), Results.class);
    }

    public String file(String name) throws IOException {
      return Files.readString(out.resolve(name));
    }

    /** Each student's score and status in grades.csv, such as {@code 80 graded}. */
    public Map<String, String> grades() {
      CsvFile sheet = CsvFile.read(out.resolve("grades.csv"), List.of("student"));
      return sheet.rows().stream()
          .collect(
              Collectors.toMap(
                  row -> sheet.cell(row, "student"),
                  row -> (sheet.cell(row, "score") + " " + sheet.cell(row, "status")).strip()));
    }

    /** All that the command printed or wrote. */
    public String everything() throws IOException {
      StringBuilder all = new StringBuilder(output);
      try (Stream<Path> files = Files.exists(out) ? Files.walk(out) : Stream.empty()) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          all.append(new String(Files.readAllBytes(file), UTF_8));
        }
      }
      return all.toString();
    }

    @CanIgnoreReturnValue
    public Outcome exits(int expected) {
      assertThat(exit).as("the exit code, after:%n%s", output).isEqualTo(expected);
      return this;
    }
  }

  /** A command that is running. */
  public record Running(Process process, Path log, Path out) implements AutoCloseable {
    public String output() throws IOException {
      return Files.readString(log);
    }

    public void awaitOutput(String text) {
      await()
          .atMost(LIMIT)
          .pollInterval(Duration.ofMillis(20))
          .until(() -> output().contains(text) || !process.isAlive());
      assertThat(log).content().contains(text);
    }

    /**
     * What Ctrl-C sends, which a shell's background job would ignore; SIGTERM runs the same hooks.
     */
    public void interrupt() {
      process.destroy();
    }

    public Outcome finish() throws IOException, InterruptedException {
      assertThat(process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)).as("ended in time").isTrue();
      return new Outcome(process.exitValue(), output(), out);
    }

    @Override
    public void close() {
      process.destroyForcibly();
    }
  }

  private Lakelab(Path folder) {
    this.folder = folder;
  }

  public static Lakelab in(Path folder) {
    return new Lakelab(folder);
  }

  @CanIgnoreReturnValue
  public Lakelab with(String variable, String value) {
    variables.put(variable, value);
    return this;
  }

  /** Runs the launcher as the argument of another command. */
  @CanIgnoreReturnValue
  public Lakelab behind(List<String> words) {
    prefix = words;
    return this;
  }

  public Outcome run(String... arguments) throws IOException, InterruptedException {
    try (Running running = start(arguments)) {
      return running.finish();
    }
  }

  public Running start(String... arguments) throws IOException {
    List<String> words = List.of(arguments);
    Path log = Files.createTempFile(folder, ".output", ".txt");
    ProcessBuilder command =
        new ProcessBuilder(
            Streams.concat(
                    prefix.stream(), Stream.of(HOME.resolve("lakelab").toString()), words.stream())
                .toList());
    command.environment().remove("GITHUB_ACTIONS");
    command.environment().putAll(variables);
    Path out =
        folder.resolve(
            words.contains("--out")
                ? words.get(words.indexOf("--out") + 1)
                : "reports/" + words.get(0));
    return new Running(
        command
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start(),
        log,
        out);
  }

  /** Runs a command that starts no engine in this JVM, which is quicker. */
  public static Outcome here(Path out, String... arguments) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(output, true, UTF_8);
    int exit =
        Main.run(
            new Terminal(stream),
            stream,
            stream,
            Stream.concat(Stream.of(arguments), Stream.of("--out", out.toString()))
                .toArray(String[]::new));
    return new Outcome(exit, output.toString(UTF_8), out);
  }
}
