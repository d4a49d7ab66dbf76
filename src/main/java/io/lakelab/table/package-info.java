/** Rows, their types and their comparison, with no knowledge of any engine. */
@NullMarked
package io.lakelab.table;

import org.jspecify.annotations.NullMarked;
