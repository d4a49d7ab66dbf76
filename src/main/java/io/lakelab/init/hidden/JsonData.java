package io.lakelab.init.hidden;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;

/**
 * JSON objects, one on each line or all in one array. Each plain value, however deep, is a cell.
 */
record JsonData(boolean isArray, List<JsonNode> objects, List<String> pointers, List<Row> rows)
    implements DataFile {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  static JsonData read(Path file) throws IOException {
    List<JsonNode> objects =
        JSON.readerFor(JsonNode.class).<JsonNode>readValues(file.toFile()).readAll();
    Set<String> pointers = new LinkedHashSet<>();
    objects.forEach(object -> collect(object, JsonPointer.empty(), pointers));
    List<Row> rows =
        IntStream.range(0, objects.size())
            .mapToObj(
                i ->
                    new Row(
                        i,
                        pointers.stream()
                            .map(pointer -> objects.get(i).at(pointer).asText(""))
                            .toList()))
            .toList();
    boolean isArray =
        MoreFiles.asByteSource(file)
            .slice(0, 100)
            .asCharSource(UTF_8)
            .read()
            .matches("(?s)[\\s\uFEFF]*\\[.*");
    return new JsonData(isArray, objects, List.copyOf(pointers), rows);
  }

  @Override
  public List<String> names() {
    return pointers.stream()
        .map(pointer -> pointer.substring(1).replaceAll("/(\\d+/)?", "_"))
        .toList();
  }

  @Override
  public void write(List<Row> chosen, Path target) throws IOException {
    StringJoiner text =
        isArray ? new StringJoiner(",\n", "[\n", "\n]\n") : new StringJoiner("\n", "", "\n");
    for (Row row : chosen) {
      JsonNode object = objects.get(row.position()).deepCopy();
      for (int i = 0; i < pointers.size(); i++) {
        JsonPointer pointer = JsonPointer.compile(pointers.get(i));
        String cell = row.cells().get(i);
        if (!cell.equals(object.at(pointer).asText(""))
            && object.at(pointer.head()) instanceof ObjectNode parent) {
          parent.set(
              pointer.last().getMatchingProperty(),
              object.at(pointer).isTextual() ? new TextNode(cell) : JSON.readTree(cell));
        }
      }
      text.add(JSON.writeValueAsString(object));
    }
    Files.writeString(target, text.toString());
  }

  private static void collect(JsonNode node, JsonPointer place, Set<String> pointers) {
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      collect(node.get(i), place.appendIndex(i), pointers);
    }
    node.properties()
        .forEach(
            field -> {
              JsonPointer own = place.appendProperty(field.getKey());
              if (field.getValue().isValueNode()) {
                pointers.add(own.toString());
              } else {
                collect(field.getValue(), own, pointers);
              }
            });
  }
}
