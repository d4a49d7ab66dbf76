/** A run's folders and terminal, and its threads, child processes and deadlines. */
@NullMarked
package io.lakelab.process;

import org.jspecify.annotations.NullMarked;
