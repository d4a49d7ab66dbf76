package io.lakelab.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.result.Owner;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("quick")
class BlameTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "org.apache.spark.sql.catalyst.ExtendedAnalysisException: [TABLE_OR_VIEW_NOT_FOUND] The"
            + " table",
        "org.apache.spark.sql.catalyst.parser.ParseException: \n[PARSE_SYNTAX_ERROR] Syntax error",
        "org.apache.spark.SparkNumberFormatException: [CAST_INVALID_INPUT] The value",
        "org.apache.iceberg.exceptions.NoSuchNamespaceException: Namespace does not exist: gold",
        "NameError: name 'cars' is not defined",
        "java.sql.SQLException: Query failed (#1): Column 'x' cannot be resolved\n"
            + "Error type: USER_ERROR"
      })
  void wrongCodeIsItsAuthors(String cause) {
    assertThat(Blame.isOfTheCode(List.of(cause))).isTrue();
    assertThat(EngineError.of("Spark", List.of(cause)).failure().owner()).isEqualTo(Owner.LAB);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "org.apache.iceberg.exceptions.ServiceUnavailableException: Service unavailable",
        "java.io.IOException: No space left on device",
        "org.apache.iceberg.exceptions.NotFoundException: Location does not exist:"
            + " s3://b/a.parquet",
        "java.lang.IllegalStateException: something new",
        "java.lang.IllegalArgumentException: the server said HTTP 503",
        "OSError: [Errno 28] No space left on device",
        "RuntimeError: try again later",
        "java.sql.SQLException: Query failed (#1): Query exceeded per-node memory limit"
      })
  void anythingElseIsNot(String cause) {
    assertThat(Blame.isOfTheCode(List.of(cause))).isFalse();
    assertThat(EngineError.of("Spark", List.of(cause)).failure().owner()).isNotEqualTo(Owner.LAB);
  }
}
