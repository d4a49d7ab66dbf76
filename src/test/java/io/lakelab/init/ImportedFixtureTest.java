package io.lakelab.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakelab.table.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("quick")
class ImportedFixtureTest {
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
    ImportedFixture data = read("zip,it's/06200,0/75001,0.5");

    assertThat(
            data.keepingZeros(List.of(new Column("zip", "int"), new Column("it's", "double")))
                .options())
        .containsExactly(
            Map.entry("header", "true"), Map.entry("schema", "`zip` string, `it's` double"));
    assertThat(
            data.keepingZeros(List.of(new Column("zip", "string"), new Column("it's", "double"))))
        .isSameAs(data);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          2,5        | -14        | 2.5 -14
          1.234,5    | 999,25     | 1234.5 999.25
          1,234.5    | 12         | 1234.5 12
          08/03/2026 | 25/03/2026 | 2026-03-08 2026-03-25
          3/8/2026   | 3/25/2026  | 2026-03-08 2026-03-25
          08.03.2026 | 01.02.2026 | 2026-03-08 2026-02-01
          8 Mar 2026 | May 25, 2026 | 2026-03-08 2026-05-25
          08-MAR-2026 | 1 March 2026 | 2026-03-08 2026-03-01
          2026/3/8   | 2026/3/9   | 2026-03-08 2026-03-09
          3/25/2026 1:05 PM | 3/8/2026 12:00 AM | 2026-03-25 13:05:00 2026-03-08 00:00:00
          555 123 456 | 555 987 654 | 555 123 456 555 987 654
          1.2.3      | 1.10.4     | 1.2.3 1.10.4
          """)
  void localSpellingsAreReadAsTheCleanFileWouldBe(String first, String second, String clean)
      throws IOException {
    assertThat(
            column(first, second).content().asCharSource(UTF_8).readLines().stream()
                .skip(1)
                .map(line -> line.substring(2))
                .collect(joining(" ")))
        .isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          08/03/2026 | 01/02/2026 | data.csv:2  In the column "value", 08/03/2026 could be 2026-03-08 or 2026-08-03
          12         | 1,234      | data.csv:3  In the column "value", 1,234 could be 1234 or 1.234
          1.234      | 2.130      | 1.234 could be 1.234 or 1234
          25/03/26   | 26/03/26   | 25/03/26 looks like a date
          25/03/2026 | 03/25/2026 | has no one order of day, month
          """)
  void whatCouldMeanTwoThingsIsNamed(String first, String second, String message) {
    assertThatThrownBy(() -> column(first, second)).hasMessageContaining(message);
  }

  private ImportedFixture column(String first, String second) throws IOException {
    return ImportedFixture.of(
        Files.writeString(
            folder.resolve("data.csv"), "key;value\na;%s\nb;%s\n".formatted(first, second)),
        "data");
  }

  private ImportedFixture read(String lines) throws IOException {
    return ImportedFixture.of(
        Files.writeString(folder.resolve("data.csv"), lines.replace('/', '\n')), "data");
  }
}
