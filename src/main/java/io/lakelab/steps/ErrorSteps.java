package io.lakelab.steps;

import io.cucumber.java.en.Then;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Engine;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import java.util.Optional;
import java.util.function.Supplier;

/** Expected errors. */
public final class ErrorSteps {
  private final World world;

  public ErrorSteps(World world) {
    this.world = world;
  }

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
    EngineError error =
        errorOf(() -> world.ask(engine, sql))
            .orElseThrow(
                () ->
                    LakelabException.unmet(
                        "Expected %s to fail with \"%s\", but the statement ran"
                            .formatted(engine.label(), expected)));
    if (error.failure().exit() == Exit.UNREACHABLE) {
      throw error;
    }
    if (!error.mentions(expected)) {
      throw new LakelabException(
          error
              .failure()
              .saying(
                  "Expected an error with \"%s\". %s"
                      .formatted(expected, error.failure().message())));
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
    EngineError error =
        errorOf(attempt)
            .orElseThrow(
                () ->
                    new LakelabException(
                        Failure.of(
                            Owner.ENVIRONMENT,
                            Exit.FAILED,
                            "Expected access to be denied, but %s was allowed".formatted(what))));
    if (!error.isRefusal()) {
      throw new LakelabException(
          error.failure().saying("Expected access to be denied. " + error.failure().message()));
    }
  }

  private static Optional<EngineError> errorOf(Supplier<?> attempt) {
    try {
      Object unused = attempt.get();
      return Optional.empty();
    } catch (EngineError error) {
      return Optional.of(error);
    }
  }
}
