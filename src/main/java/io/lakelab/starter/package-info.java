/** The job that writes a new lab from the user's own data. */
@NullMarked
package io.lakelab.starter;

import org.jspecify.annotations.NullMarked;
