/** Whose fault an engine's error is, and the known faults with their fixes. */
@NullMarked
package io.lakelab.diagnosis;

import org.jspecify.annotations.NullMarked;
