/** The job that runs a handout as a learner would, and compares what it claims. */
@NullMarked
package io.lakelab.handout;

import org.jspecify.annotations.NullMarked;
