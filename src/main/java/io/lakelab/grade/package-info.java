/** The job that grades a class, from what each student's tables hold and have been through. */
@NullMarked
package io.lakelab.grade;

import org.jspecify.annotations.NullMarked;
