/** Runs a submission's code in a sandbox, on a lake of its own. */
@NullMarked
package io.lakelab.grade.run;

import org.jspecify.annotations.NullMarked;
