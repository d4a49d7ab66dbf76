/** The messages between the kit and a worker. */
@NullMarked
package io.lakelab.protocol;

import org.jspecify.annotations.NullMarked;
