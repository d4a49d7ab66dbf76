package io.lakelab.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import io.lakelab.result.LakelabException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A Jupyter notebook's cells, each knowing where it stands in the file. */
public record Notebook(List<Entry> cells, JsonNode metadata) {
  /** Saved outputs with pictures make notebooks large. */
  public static final long LIMIT_BYTES = 20L << 20;

  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * One cell.
   *
   * @param number its position, from 1
   * @param line the line of the file on which its source starts
   * @param executionCount when it was last run, or 0
   * @param outputsStart where its saved outputs start in the text, or -1; likewise outputsEnd
   */
  public record Entry(
      int number,
      String type,
      String source,
      int line,
      int executionCount,
      JsonNode outputs,
      int outputsStart,
      int outputsEnd) {
    public boolean isCode() {
      return type.equals("code") && !source.isBlank();
    }
  }

  public static Notebook parse(String text, String file) {
    try (JsonParser parser = JSON.createParser(text)) {
      List<Entry> cells = null;
      JsonNode metadata = JSON.missingNode();
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          if (parser.nextToken() == JsonToken.START_ARRAY && parser.currentName().equals("cells")) {
            cells = new ArrayList<>();
            while (parser.nextToken() == JsonToken.START_OBJECT) {
              cells.add(entry(parser, cells.size() + 1));
            }
          } else if (parser.currentToken() == JsonToken.START_OBJECT
              && parser.currentName().equals("metadata")) {
            metadata = parser.readValueAsTree();
          } else {
            parser.skipChildren();
          }
        }
      }
      if (cells == null) {
        throw LakelabException.badInput(
            "%s:1  This is no Jupyter notebook of format 4: it has no list of cells."
                .formatted(file));
      }
      return new Notebook(List.copyOf(cells), metadata);
    } catch (JsonProcessingException e) {
      throw LakelabException.badInput(
          "%s:%d  The notebook is not valid JSON here, or is cut short."
              .formatted(
                  file, e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The cells to run, each named after the file and its number. */
  List<Cell> code(String file) {
    JsonNode databricks = metadata.path("application/vnd.databricks.v1+notebook");
    return cells.stream()
        .filter(Entry::isCode)
        .flatMap(
            entry -> {
              String place = "%s, cell %d".formatted(file, entry.number());
              return (databricks.isObject()
                      ? Cell.databricks(
                          entry.source(), databricks.path("language").asText("python"), place, 1)
                      : Cell.notebook(entry.source(), place, 1))
                  .stream();
            })
        .toList();
  }

  /** The first sign in the saved counts that the cells were not run from top to bottom. */
  public Optional<String> otherOrder() {
    List<Entry> run =
        cells.stream().filter(entry -> entry.isCode() && entry.executionCount() > 0).toList();
    return IntStream.range(1, run.size())
        .filter(i -> run.get(i).executionCount() < run.get(i - 1).executionCount())
        .mapToObj(
            i ->
                "cell %d was last run before cell %d"
                    .formatted(run.get(i).number(), run.get(i - 1).number()))
        .findFirst();
  }

  /** A text that the format allows as one string or as a list of lines. */
  public static String text(JsonNode node) {
    return (node.isArray()
            ? Streams.stream(node).map(JsonNode::asText).collect(joining())
            : node.asText(""))
        .replace("\r\n", "\n");
  }

  private static Entry entry(JsonParser parser, int number) throws IOException {
    Map<String, JsonNode> fields = new HashMap<>();
    int line = parser.currentTokenLocation().getLineNr();
    int start = -1;
    int end = -1;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      parser.nextToken();
      int firstLine = parser.currentTokenLocation().getLineNr();
      int offset = (int) parser.currentTokenLocation().getCharOffset();
      fields.put(name, requireNonNullElse(parser.readValueAsTree(), JSON.missingNode()));
      if (name.equals("source")) {
        line = parser.currentLocation().getLineNr() > firstLine ? firstLine + 1 : firstLine;
      } else if (name.equals("outputs")) {
        start = offset;
        end = (int) parser.currentLocation().getCharOffset();
      }
    }
    Function<String, JsonNode> field = name -> fields.getOrDefault(name, JSON.missingNode());
    return new Entry(
        number,
        field.apply("cell_type").asText(),
        text(field.apply("source")),
        line,
        field.apply("execution_count").asInt(),
        field.apply("outputs"),
        start,
        end);
  }
}
