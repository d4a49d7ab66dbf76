/** Keeps code that the user did not write away from their files, network and memory. */
@NullMarked
package io.lakelab.sandbox;

import org.jspecify.annotations.NullMarked;
