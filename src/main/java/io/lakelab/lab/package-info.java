/** A lab folder and the other files that users write, read and validated. */
@NullMarked
package io.lakelab.lab;

import org.jspecify.annotations.NullMarked;
