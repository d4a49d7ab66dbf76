/** The kit's own clients of an Iceberg catalog. */
@NullMarked
package io.lakelab.catalog;

import org.jspecify.annotations.NullMarked;
