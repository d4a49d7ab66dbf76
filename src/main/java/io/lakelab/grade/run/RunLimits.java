package io.lakelab.grade.run;

import io.lakelab.sandbox.Sandbox;
import java.time.Duration;

/** Where code runs, how many submissions at a time, and for how long each. */
public record RunLimits(Sandbox sandbox, int jobs, Duration timeout) {}
