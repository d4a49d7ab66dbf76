/** The jobs that look after an environment: probing it, cleaning it, and keeping one up. */
@NullMarked
package io.lakelab.doctor;

import org.jspecify.annotations.NullMarked;
