package io.lakelab.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading pages, with no engine. */
@Tag("quick")
class PageTest {
  @TempDir Path folder;

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments("Text\n\n```sql\nSELECT 1\n", "page.md:3  This fence is never closed"),
        arguments(
            "```sql\nSELECT 1\n\nText\n\n```sql\nSELECT 2\n```\n",
            "page.md:1  This fence is never closed"),
        arguments(
            "\n<!-- lakelab: trnio -->\n```sql\nSELECT 1\n```\n",
            "page.md:2  Unknown directive \"trnio\". The nearest is \"trino\""),
        arguments(
            "<!-- lakelab skip -->\n```sql\nSELECT 1\n```\n",
            "page.md:1  A directive starts with \"lakelab:\""),
        arguments(
            "<!-- lakelab: fails -->\n```sql\nSELECT 1\n```\n",
            "page.md:1  fails needs some words"),
        arguments("<!-- lakelab: skip -->\n# Next\n", "page.md:1  No block of code follows"),
        arguments(
            "<!-- lakelab: alternative -->\n```sql\nSELECT 1\n```\n",
            "page.md:1  An alternative replaces the block before it"),
        arguments(
            "\n\n<!-- lakelab:\nThen table \"t\" has 3 rosw\n-->\n",
            "page.md:4  Then table \"t\" has 3 rosw"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeOfFormIsNamedWithItsLine(String page, String message) throws IOException {
    assertThat(
            Lakelab.here(
                    folder.resolve("out"),
                    "handout",
                    Folders.write(folder.resolve("page.md"), page).toString())
                .exits(2)
                .output())
        .contains(message);
  }

  @Test
  void aBrokenNotebookIsNamedWithItsLine() throws IOException {
    assertThat(
            Lakelab.here(
                    folder.resolve("out"),
                    "handout",
                    Folders.write(folder.resolve("page.ipynb"), "{\n \"cells\": [\n  {,\n")
                        .toString())
                .exits(2)
                .output())
        .contains("page.ipynb:3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void blocksAreFoundInEveryDress(String lineEnd) throws IOException {
    Page page =
        read(
            "\uFEFF"
                + """
                ---
                title: Front matter
                ---
                !!! note "An admonition"

                    1. A list

                        ```py title="x"
                        a = 1
                        ```

                === "SQL"

                    ```sql
                    %%sql
                    SELECT 1
                    ```

                === "Scala"

                    ```scala
                    val a = 1
                    ```

                === "Bare"

                    ```
                    SELECT 2;
                    ```

                {{< highlight sql >}}
                SELECT 3;
                3
                {{< /highlight >}}

                ```console
                trino:sales> SELECT 4
                          -> AS four;
                 four
                ------
                    4
                ```
                """
                    .replace("\n", lineEnd));

    assertThat(
            page.blocks().stream()
                .map(
                    block ->
                        block.line()
                            + " "
                            + block.language()
                            + (block.claim() == null ? "" : " shows " + block.claim().line())))
        .containsExactly(
            "9 PYTHON",
            "15 PYTHON",
            "22 OTHER",
            "28 SPARK_SQL",
            "32 SPARK_SQL shows 33",
            "37 TRINO_SQL shows 39");
    assertThat(page.readings().stream().map(reading -> reading.stream().map(Block::line).toList()))
        .containsExactly(List.of(9, 15, 22, 32, 37), List.of(9, 22, 28, 32, 37));
  }

  @Test
  void aSavedTableIsReadFromItsHtml() throws IOException {
    String notebook =
        """
        {"cells": [{"cell_type": "code", "source": "df", "outputs": [{"data": {"text/plain": "<table>",
        "text/html": "<TABLE><tr><th title='a>b'>name<tr><td><b>R&amp;D</b></table>"}}]}]}
        """;
    Page page = Page.read(Folders.write(folder.resolve("page.ipynb"), notebook));
    assertThat(page.blocks().get(0).claim().lines())
        .containsExactly("+----+", "|name|", "+----+", "| R&D|", "+----+");
  }

  private Page read(String text) throws IOException {
    return Page.read(Folders.write(folder.resolve("page.md"), text));
  }
}
