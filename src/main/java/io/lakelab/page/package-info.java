/** Reads Markdown pages, notebooks and scripts into cells, with the output that they show. */
@NullMarked
package io.lakelab.page;

import org.jspecify.annotations.NullMarked;
