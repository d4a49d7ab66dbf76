/** The jars, JDKs, Python and class archives that the engines run on. */
@NullMarked
package io.lakelab.toolchain;

import org.jspecify.annotations.NullMarked;
