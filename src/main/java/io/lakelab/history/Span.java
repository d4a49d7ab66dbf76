package io.lakelab.history;

import io.lakelab.table.Difference;
import io.lakelab.table.Rows;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * The work between two states, as one reading sees it. States are given by position.
 *
 * @param before -1 for the load
 * @param makers the states whose commits did the work that stands
 * @param difference the removed rows as missing and the added as extra, less what is set aside
 * @param setAsideBefore the rows of the earlier state that the reading leaves out
 * @param setAside the added rows that the reading leaves out of the difference
 * @param copies the added rows that repeat loaded ones, and that the table still has
 */
@RecordBuilder
public record Span(
    int before,
    int after,
    List<Integer> makers,
    Difference difference,
    Rows setAsideBefore,
    Rows setAside,
    Rows copies)
    implements SpanBuilder.With {
  /** The same span with other removed and added rows. */
  Span with(Rows removed, Rows added) {
    return withDifference(difference.withRemainder(removed, added));
  }
}
