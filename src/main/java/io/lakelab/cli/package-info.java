/** The command line: parse, call a job, print. */
@NullMarked
package io.lakelab.cli;

import org.jspecify.annotations.NullMarked;
