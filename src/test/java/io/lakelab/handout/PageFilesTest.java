package io.lakelab.handout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.lakelab.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("quick")
class PageFilesTest {
  @TempDir Path folder;
  private Path repository;
  private PageFiles files;

  @BeforeEach
  void makeARepository() throws IOException {
    repository = folder.resolve("course");
    for (String name :
        List.of(
            ".git/config",
            ".env",
            "shared/rivers.csv",
            "answers/key.csv",
            "week1/page.md",
            "week1/helpers.py",
            "week1/other.csv",
            "week1/out/part-0.csv",
            "week1/data/a.csv",
            "week1/data/deep/b.csv",
            "week1/data/.hidden",
            "week1/data/server.pem",
            "week1/data/credentials.json",
            "../outside.csv")) {
      Folders.write(repository.resolve(name).normalize(), "id\n1\n");
    }
    Folders.write(
        repository.resolve("week1/data/lake.yaml"), "secret-key: made-up-for-this-test\n");
    Files.createSymbolicLink(
        repository.resolve("week1/data/out.csv"), folder.resolve("outside.csv"));
    Files.createSymbolicLink(repository.resolve("week1/data/env.csv"), repository.resolve(".env"));
    Files.createSymbolicLink(repository.resolve("week1/data/up"), folder);
    files =
        new PageFiles(repository.resolve("week1/page.md"), List.of(repository.resolve("answers")));
  }

  static Stream<Arguments> names() {
    String data = "[week1/data/a.csv, week1/data/deep/b.csv]";
    return Stream.of(
        arguments("read('data/a.csv')", "[week1/data/a.csv]"),
        arguments("SELECT * FROM csv.`./data/a.csv`", "[week1/data/a.csv]"),
        arguments("os.path.join(\"data\", name)", data),
        arguments("read(f'data/{name}.csv')", data),
        arguments("glob('*.csv')", "[week1/other.csv]"),
        arguments("read('../shared/rivers.csv')", "[shared/rivers.csv]"),
        arguments("read('shared/rivers.csv')", "[week1/shared/rivers.csv]"),
        arguments("import helpers", "[week1/helpers.py]"),
        arguments("df.write.mode('error').csv('out')\nread('out')", "[]"),
        arguments("open('other.csv', 'w')", "[]"),
        arguments(
            "a('.', '..', '/', '*', '../.env', '../.git/config', '../../outside.csv', '../answers',"
                + " 'data/up/outside.csv')",
            "[]"));
  }

  @ParameterizedTest
  @MethodSource("names")
  void aPageGetsWhatItNamesAndNothingHiddenOrOutside(String code, String copied) {
    assertThat(files.namedIn(code).keySet()).hasToString(copied);
  }

  @Test
  void anAbsolutePathIsNotCopied() {
    assertThat(files.namedIn("read('%s')".formatted(repository.resolve("week1/other.csv"))))
        .isEmpty();
  }

  @Test
  void aMountHasNothingHiddenOrOutsideEither() {
    assertThat(files.mounted(repository.resolve("week1/data")))
        .containsOnlyKeys("a.csv", "deep/b.csv");
    assertThatThrownBy(() -> files.mounted(folder.resolve("absent")))
        .hasMessageContaining("There is no folder");
  }
}
