/** Reads a table's snapshots through an engine, as states and the changes between them. */
@NullMarked
package io.lakelab.timeline;

import org.jspecify.annotations.NullMarked;
