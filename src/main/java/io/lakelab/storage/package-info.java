/** The S3 client. */
@NullMarked
package io.lakelab.storage;

import org.jspecify.annotations.NullMarked;
