/** Runs a lab's solution, and judges a student's work against what it leaves. */
@NullMarked
package io.lakelab.solution;

import org.jspecify.annotations.NullMarked;
