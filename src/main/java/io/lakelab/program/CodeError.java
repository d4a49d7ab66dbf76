package io.lakelab.program;

import io.lakelab.result.Failure;

/**
 * An error in a learner's code, at its place.
 *
 * @param code the line's text
 * @param swallowed whether the code caught it and carried on
 */
public record CodeError(String file, int line, String code, Failure failure, boolean swallowed) {}
