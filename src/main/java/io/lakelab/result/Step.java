package io.lakelab.result;

import java.util.List;

/**
 * One step of a check.
 *
 * @param location {@code file:line}, or empty
 * @param argument the step's table or block of text as it was written, or empty
 */
public record Step(
    String text,
    String location,
    String argument,
    Status status,
    long millis,
    List<Statement> statements) {}
