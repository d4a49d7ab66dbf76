package io.lakelab.scenario;

import com.google.common.base.Throwables;
import io.cucumber.core.backend.ObjectFactory;
import io.lakelab.result.LakelabException;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.Map;

/** Makes step classes for Cucumber. A constructor may ask for the scenario's {@link World}. */
public final class StepFactory implements ObjectFactory {
  private final Map<Class<?>, Object> instances = new HashMap<>();

  @Override
  public void start() {}

  @Override
  public void stop() {
    instances.clear();
  }

  @Override
  public boolean addClass(Class<?> type) {
    return true;
  }

  @Override
  public <T> T getInstance(Class<T> type) {
    return type.cast(instances.computeIfAbsent(type, StepFactory::make));
  }

  private static Object make(Class<?> type) {
    try {
      Constructor<?> constructor = type.getConstructors()[0];
      return constructor.getParameterCount() == 0
          ? constructor.newInstance()
          : constructor.newInstance(CucumberRun.current().world());
    } catch (ReflectiveOperationException
        | IllegalArgumentException
        | ArrayIndexOutOfBoundsException e) {
      throw LakelabException.badInput(
          "%s needs a public constructor that takes a World or nothing: %s"
              .formatted(type.getName(), Throwables.getRootCause(e)));
    }
  }
}
