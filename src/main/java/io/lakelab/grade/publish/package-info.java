/** Writes a class's grades as pages, spreadsheets and files for an LMS. */
@NullMarked
package io.lakelab.grade.publish;

import org.jspecify.annotations.NullMarked;
