package io.lakelab.steps;

import io.lakelab.engine.Need;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.apiguardian.api.API;

/** Documents a step, for {@code lakelab steps} and the manual, and says what it needs started. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@API(status = API.Status.STABLE)
public @interface Usage {
  /** What the step does or checks, in a sentence. */
  String value();

  /** The step as a feature would have it, without its keyword and with any table or text. */
  String example();

  /** What the step needs besides an engine that it names. */
  Need[] needs() default {Need.SPARK};

  /** Whether the step can change the lake, which no rubric may. */
  boolean writes() default false;
}
