/** The job that checks labs before a release, by composing the other jobs. */
@NullMarked
package io.lakelab.release;

import org.jspecify.annotations.NullMarked;
