package io.lakelab.scenario;

import io.lakelab.steps.Asks;

/**
 * What one step asks of a table.
 *
 * @param condition empty if the step has none
 * @param expectsNone whether the step counts no rows
 */
public record TableUse(String table, Asks.Kind kind, String condition, boolean expectsNone) {}
