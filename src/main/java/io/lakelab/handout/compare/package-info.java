/** Compares the output that a page shows with the output that its code printed. */
@NullMarked
package io.lakelab.handout.compare;

import org.jspecify.annotations.NullMarked;
