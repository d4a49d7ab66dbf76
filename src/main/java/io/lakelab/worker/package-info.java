/** What runs inside child processes, with nothing but the engine on the class path. */
@NullMarked
package io.lakelab.worker;

import org.jspecify.annotations.NullMarked;
