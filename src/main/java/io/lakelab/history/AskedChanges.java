package io.lakelab.history;

import java.util.List;
import java.util.Set;

/**
 * What a rubric's checks ask to see in one table. Work that a learner undid counts only if its
 * undoing is asked for too, as when a lab has a row inserted and then deleted.
 *
 * @param absentAtEnd conditions that no row may meet in the end
 * @param presentAtEnd conditions that some row must meet in the end
 */
public record AskedChanges(
    List<Condition> inserts,
    List<Condition> deletes,
    Set<String> absentAtEnd,
    Set<String> presentAtEnd) {}
