package io.lakelab.steps;

import io.cucumber.java.en.Then;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Engine;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Expected errors. */
public record ErrorSteps(World world) {

  @Then("this fails in {engine} with {string}:")
  @Usage(
      value = "The statement fails, and the engine's message holds the text.",
      example =
          "this fails in Trino with \"cannot be resolved\":\n"
              + "\"\"\"\n"
              + "SELECT colour FROM ${catalog}.${namespace}.orders\n"
              + "\"\"\"",
      needs = {},
      writes = true)
  public void fails(Engine engine, String text, String sql) {
    String expected = world.lake().expand(engine, text);
    EngineError error = errorOf(() -> world.ask(engine, sql));
    if (error == null) {
      throw LakelabException.unmet(
          "Expected %s to fail with \"%s\", but the statement ran"
              .formatted(engine.label(), expected));
    }

    if (error.failure().exit() == Exit.UNREACHABLE) {
      throw error;
    }
    if (!error.mentions(expected)) {
      throw error.after("Expected an error with \"%s\".".formatted(expected));
    }
  }

  @Then("{engine} refuses me this:")
  @Usage(
      value =
          "The engine, or the storage or catalog behind it, denies access. Any other error does not"
              + " count.",
      example =
          "Spark refuses me this:\n\"\"\"\nSELECT * FROM ${catalog}.${namespace}.orders\n\"\"\"",
      needs = {},
      writes = true)
  public void refuses(Engine engine, String sql) {
    expectRefusal(() -> world.ask(engine, sql), "the statement");
  }

  static void expectRefusal(Supplier<?> attempt, String what) {
    EngineError error = errorOf(attempt);
    if (error == null) {
      String message = "Expected access to be denied, but %s was allowed".formatted(what);
      throw new LakelabException(Failure.of(Owner.ENVIRONMENT, Exit.FAILED, message));
    }
    if (!error.isRefusal()) {
      throw error.after("Expected access to be denied.");
    }
  }

  private static @Nullable EngineError errorOf(Supplier<?> attempt) {
    try {
      Object unused = attempt.get();
      return null;
    } catch (EngineError error) {
      return error;
    }
  }
}
