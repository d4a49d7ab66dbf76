/** MinIO, the catalog and Trino in containers, through Testcontainers. */
@NullMarked
package io.lakelab.environment.containers;

import org.jspecify.annotations.NullMarked;
