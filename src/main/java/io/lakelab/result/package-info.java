/** Outcomes, whose fault each is, and the masking of secrets. */
@NullMarked
package io.lakelab.result;

import org.jspecify.annotations.NullMarked;
