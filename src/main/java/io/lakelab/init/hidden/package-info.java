/** Makes a second set of data from the first, in the same formats. */
@NullMarked
package io.lakelab.init.hidden;

import org.jspecify.annotations.NullMarked;
