/** The job that writes a new lab from a data file. */
@NullMarked
package io.lakelab.init;

import org.jspecify.annotations.NullMarked;
