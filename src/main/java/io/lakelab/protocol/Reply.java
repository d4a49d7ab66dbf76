package io.lakelab.protocol;

import static java.util.Objects.requireNonNullElse;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What a worker sends back. */
public sealed interface Reply extends Serializable {
  /** The columns of the rows that follow, with types as Spark spells them. */
  record Header(List<String> names, List<String> types) implements Reply {}

  /** Some rows, one after the other, as {@link ValueCodec} writes them. */
  @SuppressWarnings("ArrayRecordComponent") // Sent once and never compared.
  record Batch(byte[] rows) implements Reply {}

  /** The answer to a request to parse. */
  record Parsed(SyntaxTree statement) implements Reply {}

  record Done(Map<String, String> facts) implements Reply {}

  /** The request threw. Each cause reads {@code class: message}, outermost first. */
  record Failed(List<String> causes) implements Reply {
    private static final int MOST_CAUSES = 20;

    public static Failed of(Throwable error) {
      return new Failed(
          Stream.iterate(error, Objects::nonNull, Throwable::getCause)
              .limit(MOST_CAUSES)
              .map(
                  cause ->
                      cause.getClass().getName()
                          + ": "
                          + requireNonNullElse(cause.getMessage(), "").strip())
              .toList());
    }
  }
}
