package io.lakelab.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("quick")
class CsvFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,user id\nJosé,7\n",
        "\uFEFFname,user id\r\nJosé,7\r\n",
        "NAME;User_ID\nJosé;7",
        "name\tuser id\nJosé\t7\n",
        "Class list, spring\n\nname;user id;;\n;;;\n José ;\"7\";;\n\n",
        "```csv\nname,user id\nJosé,7\n```\n",
        "sep=;\nname;user id\nJosé;7\n",
        "Name\nname,user id\nJosé,7\n"
      })
  void readsAFileHoweverItWasSaved(String text) throws IOException {
    CsvFile sheet = read(text);
    assertThat(sheet.rows())
        .singleElement()
        .satisfies(
            row ->
                assertThat(List.of(sheet.cell(row, "name"), sheet.cell(row, "user-id")))
                    .containsExactly("José", "7"));
  }

  @Test
  void namesWhatItCannotRead() {
    assertThatThrownBy(() -> read("a,b\n1,2\n")).hasMessageContaining("has no header");
    assertThatThrownBy(() -> read("name,user id\nA,1\nB, Jr,2\n"))
        .hasMessageContaining("sheet.csv:3  This row has 3 cells, and the header 2");
    assertThatThrownBy(() -> read("name,user id\n\"A,1\n"))
        .hasMessageContaining("sheet.csv:2  This is not valid CSV");
    assertThatThrownBy(() -> read("name,Name\nA,B\n").indexOf("name"))
        .hasMessageContaining("two columns named");
    assertThatThrownBy(
            () ->
                CsvFile.read(
                    Files.write(
                        folder.resolve("old.csv"),
                        "name\nJosé".getBytes(StandardCharsets.ISO_8859_1)),
                    List.of("name")))
        .hasMessageContaining("is not UTF-8 text");
  }

  private CsvFile read(String text) throws IOException {
    return CsvFile.read(
        Files.writeString(folder.resolve("sheet.csv"), text), List.of("name", "user id"));
  }
}
