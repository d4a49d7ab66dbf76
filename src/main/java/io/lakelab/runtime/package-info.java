/** Jars, JDKs, child processes, the cache and the terminal. */
@NullMarked
package io.lakelab.runtime;

import org.jspecify.annotations.NullMarked;
