/**
 * Runs a learner's code, as scripts, cells and SQL, on a private lake, for grading and handouts
 * alike.
 */
@NullMarked
package io.lakelab.program;

import org.jspecify.annotations.NullMarked;
