/** Applies the rubric to a student's lake, and the instructor's overrides to the grade. */
@NullMarked
package io.lakelab.grade.score;

import org.jspecify.annotations.NullMarked;
