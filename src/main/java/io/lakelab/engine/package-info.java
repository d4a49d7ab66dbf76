/**
 * The lake that a scenario works on, its clients for Spark, Trino, storage and the catalog, and the
 * diagnosis of their errors.
 */
@NullMarked
package io.lakelab.engine;

import org.jspecify.annotations.NullMarked;
