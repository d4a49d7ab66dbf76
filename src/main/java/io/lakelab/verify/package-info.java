/** The job that runs labs' features on an environment. */
@NullMarked
package io.lakelab.verify;

import org.jspecify.annotations.NullMarked;
