package io.lakelab.history;

import io.lakelab.table.Rows;
import java.util.function.IntFunction;

/**
 * A condition on rows, as a rubric wrote it.
 *
 * @param rowsIn gives the rows that meet it in the state at a position
 */
public record Condition(String text, IntFunction<Rows> rowsIn) {}
