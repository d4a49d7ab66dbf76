/** The one place that runs Cucumber, for features, rubrics and a handout's hidden steps. */
@NullMarked
package io.lakelab.scenario;

import org.jspecify.annotations.NullMarked;
