/** Compares a student's tables and answers with the solution's, on rows alone. */
@NullMarked
package io.lakelab.match;

import org.jspecify.annotations.NullMarked;
