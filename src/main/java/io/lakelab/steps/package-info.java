/** The Gherkin vocabulary: thin, one class a topic. */
@NullMarked
package io.lakelab.steps;

import org.jspecify.annotations.NullMarked;
