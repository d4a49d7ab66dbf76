/** Keeps every write inside the names that were made for the run. */
@NullMarked
package io.lakelab.guard;

import org.jspecify.annotations.NullMarked;
