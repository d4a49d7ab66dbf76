package io.lakelab.init.solution;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakelab.page.Cell;
import io.lakelab.page.SourceFile;
import io.lakelab.page.Task;
import io.lakelab.report.Json;
import io.lakelab.solution.Solution;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What students get of a solution: its prose, and the code that it marks as given. */
record StarterAndHandout(Solution solution) {
  private static final Pattern FENCE = Pattern.compile("(?ms)^ {0,3}```.*?^ {0,3}```");
  private static final Pattern GIVEN =
      Pattern.compile("(?im)^\\h*(#|--)\\h*lakelab\\h*:\\h*given.*\n?");

  /** A file of the solution's own kind, with a place for each task's code. */
  String starter() {
    List<Task.Part> parts =
        solution.tasks().stream()
            .flatMap(task -> task.parts().stream())
            .filter(part -> part.kind() != Task.Kind.CHECK)
            .toList();
    return SourceFile.isNotebook(name())
        ? notebook(parts)
        : parts.stream().map(this::inScript).collect(joining("\n")).stripTrailing() + "\n";
  }

  /**
   * A comment stands for each stretch of withheld code, which release puts back to check the page.
   */
  String handout() {
    List<String> paragraphs = new ArrayList<>();
    for (Task task : solution.tasks()) {
      boolean isMarked = false;
      for (Task.Part part : task.parts()) {
        if (part.kind() != Task.Kind.CHECK) {
          paragraphs.add(
              FENCE.matcher(part.prose().strip()).replaceAll("<!-- lakelab: skip -->\n$0"));
        }
        if (part.kind() == Task.Kind.GIVEN && !part.cells().isEmpty()) {
          paragraphs.add(fenced(part));
        }
        if (part.kind() == Task.Kind.WITHHELD && !part.cells().isEmpty() && !isMarked) {
          paragraphs.add("<!-- lakelab: solution \"%s\" -->".formatted(task.title()));
          isMarked = true;
        }
        isMarked &= part.kind() != Task.Kind.GIVEN;
      }
    }
    if (solution.tasks().stream().anyMatch(task -> task.question().isPresent())) {
      paragraphs.add(
          "## Handing in\n\nShow each answer last under its question's heading, or under a comment such as `%s Q1`. Your code runs again on other data, so work each result out and type none in."
              .formatted(comment()));
    }
    return paragraphs.stream().filter(text -> !text.isEmpty()).collect(joining("\n\n", "", "\n"));
  }

  private String fenced(Task.Part part) {
    boolean isSql = part.cells().get(0).kind() == Cell.Kind.SPARK_SQL;
    String comments = part.introduction().replaceFirst("^.*\\n?", "");
    return part.cells().stream()
        .map(
            cell ->
                GIVEN.matcher(cell.code()).replaceAll("").replace(comments, "").strip()
                    + (isSql ? ";" : ""))
        .collect(joining("\n\n", isSql ? "```sql\n" : "```python\n", "\n```"));
  }

  private String inScript(Task.Part part) {
    if (part.kind() != Task.Kind.WITHHELD) {
      return GIVEN.matcher(part.text()).replaceAll("");
    }
    return (part.introduction().strip() + "\n\n" + comment() + " Your code goes here.\n")
        .stripLeading();
  }

  private String comment() {
    return SourceFile.isSql(name()) ? "--" : "#";
  }

  /** The first line of the file, if that is prose and starts no task. */
  Optional<String> title() {
    return solution.tasks().stream()
        .flatMap(task -> task.parts().stream())
        .limit(1)
        .flatMap(part -> part.prose().strip().lines().limit(1))
        .filter(line -> !line.startsWith("##") && line.length() < 120 && line.matches(".*\\p{L}.*"))
        .map(line -> line.replaceAll("^# +|\\.$", ""))
        .findFirst();
  }

  private static String notebook(List<Task.Part> parts) {
    ObjectNode notebook = Json.MAPPER.createObjectNode();
    ArrayNode cells = notebook.putArray("cells");
    for (Task.Part part : parts) {
      ObjectNode cell =
          cells.addObject().put("cell_type", part.kind() == Task.Kind.PROSE ? "markdown" : "code");
      cell.putObject("metadata");
      cell.put(
          "source",
          part.kind() == Task.Kind.PROSE
              ? part.prose()
              : part.kind() == Task.Kind.GIVEN ? GIVEN.matcher(part.text()).replaceAll("") : "");
      if (part.kind() != Task.Kind.PROSE) {
        cell.putNull("execution_count").putArray("outputs");
      }
    }
    notebook
        .putObject("metadata")
        .putObject("kernelspec")
        .put("name", "python3")
        .put("display_name", "Python 3")
        .put("language", "python");
    return Json.text(notebook.put("nbformat", 4).put("nbformat_minor", 4));
  }

  private String name() {
    return solution.file().getFileName().toString();
  }
}
