/** The lake that a scenario works on, and its sessions on Spark and Trino. */
@NullMarked
package io.lakelab.engine;

import org.jspecify.annotations.NullMarked;
