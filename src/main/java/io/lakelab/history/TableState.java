package io.lakelab.history;

import io.lakelab.table.Rows;

/**
 * A table's rows after one commit. A column has one name in all the states of a history.
 *
 * @param replaces whether the commit made the table anew, as {@code createOrReplace} does
 */
public record TableState(Rows rows, boolean replaces) {}
