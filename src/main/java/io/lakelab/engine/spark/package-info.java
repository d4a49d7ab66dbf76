/** Sessions on Spark, which runs in a worker process. */
@NullMarked
package io.lakelab.engine.spark;

import org.jspecify.annotations.NullMarked;
