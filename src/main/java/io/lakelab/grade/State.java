package io.lakelab.grade;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakelab.lab.TextFile;
import io.lakelab.report.Json;
import io.lakelab.report.Output;
import io.lakelab.result.Problem;
import io.lakelab.runtime.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What grading keeps between runs: for each student the lake, the execution and the mark. */
record State(Path folder) {
  private static final int FORMAT = 1;

  /**
   * A mark before any override, and what it was made from.
   *
   * @param basis changes when the execution or the rubric does
   */
  record Scored(String basis, Mark mark) {}

  /** Every mark of the last finished run, overrides included. */
  record Published(List<Mark> marks) {}

  Path lake(Student student) {
    return of(student).resolve("lake");
  }

  Optional<Execution> execution(Student student) {
    return read(of(student).resolve("execution.json"), Execution.class)
        .filter(execution -> Files.isDirectory(lake(student)));
  }

  Optional<Scored> scored(Student student) {
    return read(of(student).resolve("mark.json"), Scored.class);
  }

  List<Mark> published() {
    return read(folder.resolve("published.json"), Published.class)
        .map(Published::marks)
        .orElse(List.of());
  }

  void save(Student student, Execution execution) {
    write(of(student).resolve("execution.json"), execution);
  }

  void save(Student student, Scored scored) {
    write(of(student).resolve("mark.json"), scored);
  }

  void publish(List<Mark> marks) {
    write(folder.resolve("published.json"), new Published(marks));
  }

  /** The record goes first, so that half a lake is never taken for a finished run. */
  void forget(Student student) {
    try {
      Files.deleteIfExists(of(student).resolve("execution.json"));
      Workspace.delete(of(student));
    } catch (IOException e) {
      throw Problem.unreachable("Cannot clear %s: %s".formatted(TextFile.show(of(student)), e));
    }
  }

  private Path of(Student student) {
    return folder.resolve("students").resolve(student.fileName());
  }

  /** A damaged file counts as none, and its work is done again. */
  private static <T> Optional<T> read(Path file, Class<T> type) {
    try {
      JsonNode stored = Json.MAPPER.readTree(Files.readAllBytes(file));
      if (stored.path("format").asInt() > FORMAT) {
        throw Problem.badInput(
            "%s was written by a newer lakelab. Upgrade, or choose another --out."
                .formatted(TextFile.show(file)));
      }
      return stored.has("format")
          ? Optional.of(Json.MAPPER.treeToValue(stored, type))
          : Optional.empty();
    } catch (NoSuchFileException | JacksonException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw Problem.unreachable("Cannot read %s: %s".formatted(TextFile.show(file), e));
    }
  }

  private static void write(Path file, Object value) {
    Output.replace(
        file,
        Json.text(
            Json.MAPPER
                .createObjectNode()
                .put("format", FORMAT)
                .setAll(Json.MAPPER.<ObjectNode>valueToTree(value))));
  }
}
