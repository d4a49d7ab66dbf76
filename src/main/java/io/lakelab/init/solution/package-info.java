/** Makes a whole lab from an instructor's solution and its data. */
@NullMarked
package io.lakelab.init.solution;

import org.jspecify.annotations.NullMarked;
