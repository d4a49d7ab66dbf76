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
import java.util.function.Function;

/** A Jupyter notebook's cells, each knowing where it stands in the file. */
public record Notebook(List<Entry> cells) {
  /** Saved outputs with pictures make notebooks large. */
  public static final long LIMIT_BYTES = 20L << 20;

  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * One cell.
   *
   * @param number its position, from 1
   * @param line the line of the file on which its source starts
   * @param outputsStart where its saved outputs start in the text, or -1; likewise outputsEnd
   */
  public record Entry(
      int number,
      String type,
      String source,
      int line,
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
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          if (parser.nextToken() == JsonToken.START_ARRAY && parser.currentName().equals("cells")) {
            cells = new ArrayList<>();
            while (parser.nextToken() == JsonToken.START_OBJECT) {
              cells.add(entry(parser, cells.size() + 1));
            }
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
      return new Notebook(List.copyOf(cells));
    } catch (JsonProcessingException e) {
      throw LakelabException.badInput(
          "%s:%d  The notebook is not valid JSON here, or is cut short."
              .formatted(
                  file, e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
        field.apply("outputs"),
        start,
        end);
  }
}
