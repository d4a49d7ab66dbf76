/** Starts or finds a lakehouse, and lends lakes on it. */
@NullMarked
package io.lakelab.environment;

import org.jspecify.annotations.NullMarked;
