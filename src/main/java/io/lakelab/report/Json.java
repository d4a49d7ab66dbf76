package io.lakelab.report;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakelab.result.Secrets;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.Uncheck;

/** The JSON files that the kit writes and reads back. */
public final class Json {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(SerializationFeature.INDENT_OUTPUT)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .build();

  private Json() {}

  /** A copy of a record with every secret in every text masked. */
  public static <T> T masked(T value, Class<T> type) {
    return rewritten(value, type, Secrets::mask);
  }

  /** A copy of a record with every text passed through a function. */
  public static <T> T rewritten(T value, Class<T> type, UnaryOperator<String> function) {
    return MAPPER.convertValue(rewritten(MAPPER.valueToTree(value), function), type);
  }

  public static String text(Object value) {
    return Uncheck.apply(MAPPER::writeValueAsString, value) + "\n";
  }

  private static JsonNode rewritten(JsonNode node, UnaryOperator<String> function) {
    if (node instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(rewritten(field.getValue(), function)));
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, rewritten(array.get(i), function));
      }
    }
    return node.isTextual()
        ? MAPPER.getNodeFactory().textNode(function.apply(node.textValue()))
        : node;
  }
}
