package io.lakelab.history;

import io.lakelab.table.Rows;
import java.util.List;

/**
 * The state that a reading takes for the loaded data.
 *
 * @param previous the state before it, or -1
 * @param lastAppendOnly whether the rows that the table held before were only a try
 * @param stray the rows that came with it and that the learner later deleted unasked, such as a
 *     header
 */
record Load(int state, int previous, boolean lastAppendOnly, Rows stray) {
  Load(int state, int previous, boolean lastAppendOnly) {
    this(state, previous, lastAppendOnly, new Rows(List.of()));
  }
}
