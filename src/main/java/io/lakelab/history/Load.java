package io.lakelab.history;

/**
 * The state that a reading takes for the loaded data.
 *
 * @param previous the state before it, or -1
 * @param lastAppendOnly whether the rows that the table held before were only a try
 */
record Load(int state, int previous, boolean lastAppendOnly) {}
