package io.lakelab.starter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakelab.table.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name,height/STRING,INT/Oslo,94           | data.csv:2  This line holds type names
          name,height/,(m)/Oslo,94/Lima,154        | data.csv:2  This line has text where the rows below have numbers
          name,height/Oslo,94/Lima,154/Total,248   | data.csv:4  This line looks like a total
          """)
  void aLineThatIsNoDataIsNamed(String lines, String message) {
    assertThatThrownBy(() -> read(lines)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"name,height/Oslo,NA/Lima,154/Bern,540", "name,height/Total,94/Lima,154/Total,1"})
  void dataThatOnlyLooksLikeSuchALineIsKept(String lines) throws IOException {
    assertThat(read(lines).content().asCharSource(UTF_8).readLines()).hasSize(4);
  }

  @Test
  void numbersWithLeadingZerosStayText() throws IOException {
    Data data = read("zip,it's/06200,0/75001,0.5");

    assertThat(
            data.keepingZeros(List.of(new Column("zip", "int"), new Column("it's", "double")))
                .options())
        .containsExactly(
            Map.entry("header", "true"), Map.entry("schema", "`zip` string, `it's` double"));
    assertThat(
            data.keepingZeros(List.of(new Column("zip", "string"), new Column("it's", "double"))))
        .isSameAs(data);
  }

  private Data read(String lines) throws IOException {
    return Data.of(Files.writeString(folder.resolve("data.csv"), lines.replace('/', '\n')), "data");
  }
}
