/**
 * The default lakehouse: S3Proxy and a REST catalog in this JVM, with Spark and Trino as children.
 */
@NullMarked
package io.lakelab.environment.embedded;

import org.jspecify.annotations.NullMarked;
