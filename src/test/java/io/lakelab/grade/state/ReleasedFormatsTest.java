package io.lakelab.grade.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakelab.report.Json;
import io.lakelab.result.Results;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What commit 81f8200 wrote is read whole, and written again under the same fields. */
@Tag("quick")
class ReleasedFormatsTest {
  @TempDir Path project;

  static Stream<Arguments> files() {
    String student = "state/cars-crud/students/";
    return Stream.of(
        Arguments.of("results.json", Results.class),
        Arguments.of("state/cars-crud/published.json", GradingState.Published.class),
        Arguments.of(student + "lee/mark.json", GradingState.Scored.class),
        Arguments.of(student + "sam/mark.json", GradingState.Scored.class),
        Arguments.of(student + "sam/execution.json", Execution.class));
  }

  @ParameterizedTest
  @MethodSource("files")
  void everyFieldKeepsItsNameAndValue(String file, Class<?> type) throws IOException {
    ObjectNode released =
        (ObjectNode) Json.MAPPER.readTree(Folders.releasedGrading(project).resolve(file).toFile());
    JsonNode rewritten = Json.MAPPER.readTree(Json.text(Json.MAPPER.treeToValue(released, type)));

    assertThat(released.remove("format").asInt()).isEqualTo(1);
    assertThat(leaves(rewritten)).containsAllEntriesOf(leaves(released));
  }

  @Test
  void marksJsonKeepsItsFields() throws IOException {
    Path file = Folders.releasedGrading(project).resolve("marks.json");
    JsonNode rewritten = Json.MAPPER.readTree(Json.text(GradingState.marksIn(file).orElseThrow()));

    assertThat(leaves(rewritten))
        .containsAllEntriesOf(leaves(Json.MAPPER.readTree(file.toFile()).required("marks")));
  }

  @Test
  void theReleasedExampleProjectStillCompiles() throws IOException {
    Folders.unzip(Lakelab.HOME.resolve("src/test/resources/released/example-0.1.0.zip"), project);
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StringWriter errors = new StringWriter();
    try (Stream<Path> sources = Files.list(project.resolve("src/test/java/org/example"));
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      compiler
          .getTask(
              errors,
              files,
              null,
              List.of("-proc:none", "-d", project.resolve("classes").toString()),
              null,
              files.getJavaFileObjectsFromPaths(sources.toList()))
          .call();
    }

    assertThat(errors.toString()).isEmpty();
    assertThat(project.resolve("classes/org/example/CourseSteps.class")).exists();
  }

  private static Map<String, String> leaves(JsonNode node) {
    Map<String, String> leaves = new TreeMap<>();
    if (node.isValueNode() || node.isEmpty()) {
      leaves.put("", node.toString());
    }
    BiConsumer<Object, JsonNode> descend =
        (name, child) ->
            leaves(child).forEach((path, value) -> leaves.put("/" + name + path, value));
    node.properties().forEach(field -> descend.accept(field.getKey(), field.getValue()));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      descend.accept(i, node.get(i));
    }
    return leaves;
  }
}
