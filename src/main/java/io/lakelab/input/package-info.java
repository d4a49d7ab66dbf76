/** Reads text, CSV and YAML files as people save them, and says where they are wrong. */
@NullMarked
package io.lakelab.input;

import org.jspecify.annotations.NullMarked;
