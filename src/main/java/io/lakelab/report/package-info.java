/** Results as HTML, JSON and JUnit XML, and in the terminal. */
@NullMarked
package io.lakelab.report;

import org.jspecify.annotations.NullMarked;
