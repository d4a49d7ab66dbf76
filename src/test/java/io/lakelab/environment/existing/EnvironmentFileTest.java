package io.lakelab.environment.existing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.Account;
import io.lakelab.engine.Role;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class EnvironmentFileTest {
  private static final String FILE =
      """
      storage:
        endpoint: http://127.0.0.1:1
        bucket: ${ACCOUNT}-lake
        access-key: the-access-key
        secret-key: ${SECRET}
      catalog:
        name: ${ACCOUNT}_lake
        uri: http://127.0.0.1:1/api/catalog/
        credential: id:the-client-secret
        properties:
          token-refresh-enabled: true
      trino: absent
      spark:
        mode: local
      """;

  @TempDir Path folder;

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments(
            "bucket:",
            "bukket:",
            "course.yaml:3  Unknown key \"bukket\". The nearest is \"bucket\""),
        arguments(
            "${SECRET}",
            "${SECRT}",
            "course.yaml:5  The variable SECRT, which storage.secret-key needs, is not set"),
        arguments(
            "endpoint: http://127.0.0.1:1",
            "endpoint: localhost:9000",
            "course.yaml:2  storage.endpoint is not a URL"),
        arguments(
            "endpoint: http://",
            "endpoint: http://me:hunter2@",
            "course.yaml:2  storage.endpoint holds a user name or password"),
        arguments("the-access-key", "\"hunter2", "is not valid YAML"),
        arguments("spark:\n  mode: local\n", "", "Say which Spark to use"),
        arguments(
            "mode: local",
            "mode: home\n  home: nowhere",
            "course.yaml:15  spark.home must be a folder that holds bin/spark-submit"),
        arguments("trino: absent\n", "", "trino is missing"),
        arguments(
            "trino: absent",
            "trino:\n  url: http://127.0.0.1:1\n  user: me\n  password: hunter2",
            "course.yaml:15  Trino takes a password over https only"),
        arguments(
            "trino: absent",
            "trino: absent\nclassmate:\n  storage:\n    bucket: other",
            "classmate.storage.secret-key is missing"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeIsNamedWithItsLineAndNoSecret(String old, String replacement, String message) {
    assertThatThrownBy(() -> read(FILE.replace(old, replacement)))
        .isInstanceOfSatisfying(
            LakelabException.class,
            problem -> assertThat(problem.failure().exit()).isEqualTo(Exit.BAD_INPUT))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aVariableIsOnlyEverAValueAndSecretsAreMasked() throws IOException {
    Account learner = read(FILE).accounts().get(Role.LEARNER);

    assertThat(learner.storage().secretKey()).isEqualTo("$1: #${x}\\");
    assertThat(Secrets.mask("the-access-key $1: #${x}\\ the-client-secret true kim_lake"))
        .isEqualTo("**** **** **** true kim_lake");
  }

  @Test
  void aPartThatIsNeitherDescribedNorAbsentIsAnError() throws IOException {
    EnvironmentConfig lakehouse = read(FILE);
    assertThatThrownBy(() -> lakehouse.require("trino", null))
        .isInstanceOf(NotCheckableException.class);
    assertThatThrownBy(() -> lakehouse.require("classmate", null))
        .isInstanceOf(LakelabException.class)
        .hasMessageContaining("classmate: absent");
  }

  @Test
  void theExamplesAreValid() throws IOException {
    Folders.write(folder.resolve("bin/spark-submit"), "");
    Map<String, String> special =
        Map.of("SPARK_HOME", folder.toString(), "METASTORE_URI", "thrift://metastore:9083");
    assertThat(
            Stream.of("polaris-rustfs", "watsonx-data")
                .map(
                    name ->
                        EnvironmentFile.read(
                                Path.of("examples/environments", name + ".yaml"),
                                variable -> special.getOrDefault(variable, "example-value"))
                            .spark()
                            .mode()))
        .containsExactly(SparkChoice.Mode.CONNECT, SparkChoice.Mode.HOME);
  }

  @Test
  void aServiceThatIsDownStopsVerifyWithNothingPassed() throws Exception {
    Folders.write(folder.resolve("course.yaml"), FILE);
    Lakelab.Outcome outcome =
        Lakelab.in(folder)
            .with("ACCOUNT", "kim")
            .with("SECRET", "hunter2")
            .run("verify", "--env", "course.yaml")
            .exits(3);
    assertThat(outcome.output()).contains("Storage at 127.0.0.1:1 is not available", "0 passed");
  }

  @Test
  void aTotalBelowARosterIsNoStudent() throws IOException {
    Path file = Folders.write(folder.resolve("course.yaml"), FILE);
    Path roster =
        Folders.write(folder.resolve("class.csv"), "account,secret\nkim,a\nlee,b\nTotal,2\n");

    assertThatThrownBy(() -> Roster.read(roster, file))
        .hasMessageContaining("class.csv:4  This line looks like a total");
  }

  private EnvironmentConfig read(String text) throws IOException {
    return EnvironmentFile.read(
        Folders.write(folder.resolve("course.yaml"), text),
        Map.of("ACCOUNT", "kim", "SECRET", "$1: #${x}\\")::get);
  }
}
