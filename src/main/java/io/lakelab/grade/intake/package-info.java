/** Sorts a download into submissions, and finds each one's student and code. */
@NullMarked
package io.lakelab.grade.intake;

import org.jspecify.annotations.NullMarked;
