/** The values that pass between the stages of grading: a rubric, a student and their grade. */
@NullMarked
package io.lakelab.grade.model;

import org.jspecify.annotations.NullMarked;
