package io.lakelab.timeline;

import java.util.Set;

/**
 * The conditions in a rubric's checks of one table.
 *
 * @param absentAtEnd those that no row may meet in the end
 * @param presentAtEnd those that some row must meet in the end
 */
public record AskedWork(
    Set<String> inserts, Set<String> deletes, Set<String> absentAtEnd, Set<String> presentAtEnd) {}
