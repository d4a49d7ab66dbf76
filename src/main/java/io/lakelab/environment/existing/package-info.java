/** Someone's own lakehouse, described in a file, in which the kit touches only what it made. */
@NullMarked
package io.lakelab.environment.existing;

import org.jspecify.annotations.NullMarked;
