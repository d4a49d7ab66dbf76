package io.lakelab.grade.state;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakelab.grade.model.Student;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.input.CsvFile;
import io.lakelab.input.Folder;
import io.lakelab.input.TextFile;
import io.lakelab.process.Workspace;
import io.lakelab.report.Json;
import io.lakelab.report.ReportFolder;
import io.lakelab.result.LakelabException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What grading keeps of one lab between runs: the class, and for each student a lake and what came
 * of it.
 */
public record GradingState(Path folder) {
  private static final int FORMAT = 1;
  private static final String CLASS = "class";

  /**
   * A mark before any override, and what it was made from.
   *
   * @param basis changes when the execution or the rubric does
   */
  public record Scored(String basis, StudentGrade mark) {}

  /** Every mark of the last finished run, overrides included. */
  record Published(List<StudentGrade> marks) {}

  /** A student's latest mark, before any override and without regard to a gradebook. */
  record Member(StudentGrade mark) {}

  public Path lake(Student student) {
    return of(student).resolve("lake");
  }

  /** The lake that the same code left on the hidden data. */
  public Path hiddenLake(Student student) {
    return lake(student).resolve("hidden");
  }

  public Optional<Execution> execution(Student student) {
    return read(of(student).resolve("execution.json"), Execution.class)
        .filter(execution -> Files.isDirectory(lake(student)));
  }

  public Optional<Scored> scored(Student student) {
    return read(of(student).resolve("mark.json"), Scored.class);
  }

  Optional<List<StudentGrade>> published() {
    return marksIn(folder.resolve("published.json"));
  }

  /** The marks in published.json or marks.json, unless the file is damaged. */
  static Optional<List<StudentGrade>> marksIn(Path file) {
    return read(file, Published.class).map(Published::marks);
  }

  /** The file of each student in the class, or nothing if an earlier release graded it. */
  Optional<List<Path>> memberFiles() {
    Stream<Path> files =
        Folder.entries(folder.resolve(CLASS)).filter(file -> file.toString().endsWith(".json"));
    return Files.isDirectory(folder.resolve(CLASS))
        ? Optional.of(files.toList())
        : Optional.empty();
  }

  Path memberFile(Student student) {
    return folder.resolve(CLASS).resolve(student.fileName() + ".json");
  }

  static Optional<StudentGrade> member(Path file) {
    return read(file, Member.class).map(Member::mark);
  }

  /** The mark of everyone whose code has been run. */
  List<StudentGrade> allScored() {
    return Folder.entries(folder.resolve("students"))
        .flatMap(student -> read(student.resolve("mark.json"), Scored.class).stream())
        .map(Scored::mark)
        .toList();
  }

  void enrol(StudentGrade mark) {
    write(memberFile(mark.student()), new Member(mark));
  }

  void dismiss(Student student) {
    clear(memberFile(student));
  }

  public Optional<ClassSettings> settings() {
    return read(folder.resolve("settings.json"), ClassSettings.class);
  }

  public void save(ClassSettings settings) {
    write(folder.resolve("settings.json"), settings);
  }

  /** For a class that 0.1.0 graded, the work that was scored counts as of an unknown source. */
  public HandIns handIns() {
    return read(folder.resolve("hand-ins.json"), HandIns.class)
        .orElseGet(
            () -> {
              HandIns known = HandIns.none();
              allScored().forEach(mark -> known.add(mark.student(), "", mark.submissionHash()));
              return known;
            });
  }

  public void save(HandIns handIns) {
    write(folder.resolve("hand-ins.json"), handIns);
  }

  public Optional<GivenGrades> given() {
    return read(folder.resolve("given.json"), GivenGrades.class);
  }

  public void save(GivenGrades given) {
    write(folder.resolve("given.json"), given);
  }

  /** Keeps a copy of one of the instructor's sheets, and returns its name. */
  public String keep(Path sheet, String name) {
    ReportFolder.replace(
        folder.resolve(name),
        TextFile.byteOrderMark(sheet) + TextFile.read(sheet, CsvFile.LIMIT_BYTES));
    return name;
  }

  public void save(Student student, Execution execution) {
    write(of(student).resolve("execution.json"), execution);
  }

  public void save(Student student, Scored scored) {
    write(of(student).resolve("mark.json"), scored);
  }

  public void publish(List<StudentGrade> marks) {
    write(folder.resolve("published.json"), new Published(marks));
  }

  /** The record goes first, so that half a lake is never taken for a finished run. */
  public void forget(Student student) {
    clear(of(student).resolve("execution.json"));
    clear(of(student));
  }

  private static void clear(Path path) {
    try {
      Workspace.delete(path);
    } catch (IOException e) {
      throw LakelabException.unreachable("Cannot clear %s: %s".formatted(TextFile.show(path), e));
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
        throw LakelabException.badInput(
            "%s was written by a newer lakelab. Upgrade, or choose another --out."
                .formatted(TextFile.show(file)));
      }
      return stored.has("format")
          ? Optional.of(Json.MAPPER.treeToValue(stored, type))
          : Optional.empty();
    } catch (NoSuchFileException | JacksonException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw LakelabException.unreachable("Cannot read %s: %s".formatted(TextFile.show(file), e));
    }
  }

  private static void write(Path file, Object value) {
    ObjectNode stored = Json.MAPPER.createObjectNode().put("format", FORMAT);
    stored.setAll(Json.MAPPER.<ObjectNode>valueToTree(value));
    ReportFolder.replace(file, Json.text(stored));
  }
}
