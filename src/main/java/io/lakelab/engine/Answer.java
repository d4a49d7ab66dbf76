package io.lakelab.engine;

import static java.util.Objects.requireNonNull;

import io.lakelab.table.Rows;
import java.util.OptionalLong;

/**
 * What a statement gave.
 *
 * @param affected how many rows it changed, where the engine says
 */
public record Answer(Engine engine, Rows rows, OptionalLong affected) {
  /** The first cell, as a count. */
  public long count() {
    return ((Number) requireNonNull(rows.iterator().next().get(0))).longValue();
  }
}
