package io.lakelab.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakelab.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only what lakelab wrote is deleted or overwritten. */
@Tag("quick")
class ReportFolderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"index.html", "logs/server.log", "feedback/kim.html", "results.json"})
  void aFolderOfTheUsersIsRefused(String name) throws IOException {
    Path theirs = Folders.write(folder.resolve(name), "theirs");

    assertThatThrownBy(() -> ReportFolder.claimOrNext(folder))
        .hasMessageContaining("holds files that lakelab did not write");
    assertThat(theirs).hasContent("theirs");
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void aCopyOfLakelabsGradesDoesNotMakeAFolderLakelabs() throws IOException {
    Path course = Files.createDirectory(folder.resolve("course"));
    Files.copy(Folders.releasedGrading(folder).resolve("grades.csv"), course.resolve("grades.csv"));
    Path theirs = Folders.write(course.resolve("gradebook.csv"), "theirs");

    assertThatThrownBy(() -> ReportFolder.claim(course, Set.of()))
        .hasMessageContaining("holds files that lakelab did not write");
    assertThat(theirs).hasContent("theirs");
  }

  @Test
  void overridesAndHiddenFilesDoNotMakeAFolderTheUsers() throws IOException {
    Folders.write(folder.resolve("overrides-cars-crud.yaml"), "");
    Folders.write(folder.resolve(".DS_Store"), "");
    Path named = Folders.write(folder.resolve("appeals.yaml"), "");

    try (ReportFolder output = ReportFolder.claim(folder, Set.of(named)).orElseThrow()) {
      assertThat(output.folder()).isEqualTo(folder);
    }
  }

  @Test
  void whatTheUserAddedOrEditedOutlivesTheNextRun() throws IOException {
    try (ReportFolder first = ReportFolder.claimOrNext(folder)) {
      Stream.of("index.html", "grades.csv", "feedback/kim.html")
          .forEach(name -> first.write(name, "first"));
    }
    List<Path> added =
        List.of(
            Folders.write(folder.resolve("feedback/notes.txt"), "theirs"),
            Folders.write(folder.resolve("logs/own.log"), "theirs"));
    Folders.write(folder.resolve("grades.csv"), "edited");

    try (ReportFolder second = ReportFolder.claimOrNext(folder)) {
      second.delete(name -> name.startsWith("feedback/"));
      second.write("grades.csv", "second");
    }

    assertThat(added).allSatisfy(file -> assertThat(file).hasContent("theirs"));
    assertThat(folder.resolve("kept/1/grades.csv")).hasContent("edited");
    assertThat(folder.resolve("grades.csv")).hasContent("second");
    assertThat(Stream.of("index.html", "feedback/kim.html").map(folder::resolve))
        .allMatch(Files::notExists);
  }

  @Test
  void theFilesOfTheFirstReleaseAreKnownAsLakelabs() throws IOException {
    Path out = Folders.releasedGrading(folder);
    Folders.write(out.resolve("feedback/notes.html"), "theirs");

    try (ReportFolder output = ReportFolder.claim(out, Set.of()).orElseThrow()) {
      output.delete(name -> true);
    }

    assertThat(out.resolve("feedback").toFile().list()).containsExactly("notes.html");
    assertThat(out.resolve("grades.csv")).doesNotExist();
    assertThat(out.resolve("overrides-cars-crud.yaml")).exists();
  }
}
