/** Sessions on Trino, over JDBC. */
@NullMarked
package io.lakelab.engine.trino;

import org.jspecify.annotations.NullMarked;
