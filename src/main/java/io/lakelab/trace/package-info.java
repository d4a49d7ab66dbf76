/** What a run of code came to: each state of its tables, and its answers. */
@NullMarked
package io.lakelab.trace;

import org.jspecify.annotations.NullMarked;
