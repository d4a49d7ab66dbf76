package io.lakelab.engine;

import static java.util.Objects.requireNonNull;

import io.lakelab.table.Rows;
import java.util.OptionalLong;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave.
 *
 * @param affected how many rows it changed, where the engine says
 */
@API(status = API.Status.STABLE)
public record Answer(Engine engine, Rows rows, OptionalLong affected) {
  /** The first cell. */
  public @Nullable Object value() {
    return rows.iterator().next().get(0);
  }

  /** The first cell, as a count. */
  public long count() {
    return ((Number) requireNonNull(value())).longValue();
  }
}
