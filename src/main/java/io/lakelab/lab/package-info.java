/** A lab folder, read and validated. */
@NullMarked
package io.lakelab.lab;

import org.jspecify.annotations.NullMarked;
