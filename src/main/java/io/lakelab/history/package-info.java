/** A table's states, and the readings of them that a rubric can be given. */
@NullMarked
package io.lakelab.history;

import org.jspecify.annotations.NullMarked;
