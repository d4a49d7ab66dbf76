/** What a Maven build uses to run labs as JUnit tests. */
@NullMarked
package io.lakelab.junit;

import org.jspecify.annotations.NullMarked;
