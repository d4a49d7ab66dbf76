package io.lakelab.junit;

import com.google.common.base.Splitter;
import io.lakelab.environment.Environments;
import io.lakelab.process.Terminal;
import io.lakelab.release.ReleaseJob;
import io.lakelab.report.TerminalSummary;
import io.lakelab.result.Check;
import io.lakelab.result.Exit;
import io.lakelab.result.Results;
import io.lakelab.result.Status;
import io.lakelab.verify.VerifyJob;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs {@code lakelab verify} as a JUnit test, with one dynamic test for each scenario. A project
 * extends it with an empty class whose name ends in IT. The options are the system properties
 * {@code lakelab.labs}, {@code .tags}, {@code .env}, {@code .spark}, {@code .iceberg} and {@code
 * .out}. With {@code lakelab.job=release} it runs {@code lakelab release}, which also takes {@code
 * .baseline} and {@code .trusted}.
 */
@API(status = API.Status.STABLE)
public abstract class Labs {
  @TestFactory
  protected final Stream<DynamicTest> labs() {
    List<String> labs =
        Splitter.on(',').trimResults().omitEmptyStrings().splitToList(option("labs").orElse(""));
    String spark = option("spark").orElse(null);
    String iceberg = option("iceberg").orElse(null);
    Terminal terminal = new Terminal(System.out);
    Results results =
        option("job").filter("release"::equals).isPresent()
            ? ReleaseJob.run(
                new ReleaseJob.Options(
                    labs,
                    spark,
                    iceberg,
                    option("baseline").map(Path::of).orElse(null),
                    option("trusted").filter(Boolean::parseBoolean).isPresent(),
                    Path.of(option("out").orElse("reports/release"))),
                terminal)
            : VerifyJob.run(
                new VerifyJob.Options(
                    labs,
                    option("tags").orElse(""),
                    option("env").orElse(Environments.EMBEDDED),
                    spark,
                    iceberg,
                    Path.of(option("out").orElse("reports/verify"))),
                terminal);
    if (results.exit() != Exit.HELD && results.with(Status.FAILED).isEmpty()) {
      throw failure(results.verdict());
    }
    return results.checks().stream()
        .map(
            check ->
                DynamicTest.dynamicTest(check.group() + ": " + check.name(), () -> report(check)));
  }

  private static void report(Check check) {
    Assumptions.assumeTrue(check.status() != Status.NOT_RUN, check.reason());
    if (check.status() == Status.FAILED) {
      throw failure(TerminalSummary.describe(check));
    }
  }

  static Optional<String> option(String name) {
    return Optional.ofNullable(System.getProperty("lakelab." + name))
        .filter(value -> !value.isBlank());
  }

  /** The message names the line of the feature. A trace of the kit would only hide it. */
  private static AssertionError failure(String message) {
    AssertionError error = new AssertionError(message);
    error.setStackTrace(new StackTraceElement[0]);
    return error;
  }
}
