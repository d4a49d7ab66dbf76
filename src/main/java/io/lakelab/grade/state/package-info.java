/** What grading keeps on disk between runs. */
@NullMarked
package io.lakelab.grade.state;

import org.jspecify.annotations.NullMarked;
