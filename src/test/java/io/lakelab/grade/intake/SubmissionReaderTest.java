package io.lakelab.grade.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.collect.Maps;
import io.lakelab.grade.model.Student;
import io.lakelab.grade.run.LeakedCredentials;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import io.lakelab.page.Cell;
import io.lakelab.process.Workspace;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** From a download to the code that will run. */
@Tag("quick")
class SubmissionReaderTest {
  private static final Lab CARS = LabFolders.find("cars-crud");

  @TempDir Path folder;
  private Workspace workspace;

  @BeforeEach
  void open() {
    workspace = Tools.workspace(folder.resolve("logs"));
  }

  @AfterEach
  void close() {
    workspace.close();
  }

  @Test
  void canvas() throws IOException {
    List<Submission> all =
        zip(
            "de_la_peña_LATE_11_900_App-1.py",
            "lee_12_901_App.py",
            "lee_13_902_my_2_3_app.py",
            "LATE_anon_a1B2c_903_App.py",
            "__MACOSX/._lee_12_901_App.py");
    assertThat(all)
        .extracting(Submission::student)
        .containsExactly(
            new Student("anon_a1B2c", List.of("a1B2c"), true),
            new Student("de_la_peña", List.of("11"), true),
            new Student("lee (12)", List.of("12"), false),
            new Student("lee (13)", List.of("13"), false));
    assertThat(all.get(3).files()).containsOnlyKeys("my_2_3_app.py");
  }

  @Test
  void moodle() throws IOException {
    assertThat(
            zip(
                "José A_7_assignsubmission_file/lab/App.py",
                "Kim B_8_assignsubmission_file_/App.py",
                "Lee C_9_assignsubmission_file_App.py"))
        .allSatisfy(submission -> assertThat(submission.files()).containsOnlyKeys("App.py"))
        .extracting(submission -> submission.student().name())
        .containsExactly("José A", "Kim B", "Lee C");
  }

  @Test
  void aGradescopeGroup() throws IOException {
    String metadata =
        "submission_5:\n"
            + "  :submitters:\n"
            + "  - :name: Kim\n"
            + "    :sid: '1'\n"
            + "    :email: kim@example.org\n"
            + "  - :name: ../x\n"
            + "    :sid:\n"
            + "  :created_at: 2027-01-01 10:00:00 Z\n";
    List<Submission> all =
        read(
            Folders.zip(
                folder.resolve("all.zip"),
                Map.of(
                    "assignment_1_export/submission_metadata.yml",
                    metadata,
                    "assignment_1_export/submission_5/App.py",
                    "pass")));
    assertThat(all)
        .extracting(submission -> submission.student().name())
        .containsExactly("../x", "Kim");
    assertThat(all.get(0).student().fileName()).matches("_._x-\\w{6}");
  }

  @Test
  void aFolderWithANestedZipALinkAndNothing() throws IOException {
    Path root = Files.createDirectories(folder.resolve("class/empty")).getParent();
    Folders.zip(
        root.resolve("kim.zip"),
        Map.of("lab/App (1).py", "\uFEFFx = 1\r\n", "lab/.ipynb_checkpoints/App.py", "old"));
    Folders.zip(root.resolve("sam.zip"), Map.of("../App.py", "pass"));
    Files.createSymbolicLink(
        root.resolve("lee.py"), Folders.write(folder.resolve("solution.py"), "pass"));

    assertThat(read(root).stream().map(SubmissionReaderTest::fate))
        .containsExactly(
            "MISSING: No file was handed in.",
            "[App (1).py]",
            "REVIEW: \"lee.py\" is a link, which is not followed.",
            "REVIEW: sam.zip is refused: \"../App.py\" leads out of its folder.");
  }

  @Test
  void aZipThatEscapesLinksOrIsTooLargeIsRefused() throws IOException {
    assertThatThrownBy(() -> zip("/etc/App.py")).hasMessageContaining("leads out of its folder");
    assertThatThrownBy(() -> read(Folders.write(folder.resolve("cut.zip"), "PK")))
        .hasMessageContaining("is not a readable zip");
    assertThatThrownBy(() -> read(crafted(entry -> entry.setUnixMode(0120777))))
        .hasMessageContaining("is a link");
    assertThatThrownBy(() -> read(crafted(entry -> entry.setSize(3L << 30))))
        .hasMessageContaining("more than the limit of 20000 files or 2048 MB");
    assertThatThrownBy(() -> read(crafted(entry -> entry.setSize(1))))
        .hasMessageContaining("is not of its stated size");
  }

  static Stream<Arguments> hands() {
    return Stream.of(
        arguments(Map.of("app.py", "a", "scratch.py", "b"), "[app.py]"),
        arguments(Map.of("main.py", "import keys", "keys.py", "b"), "[main.py]"),
        arguments(Map.of("App.py", "a", "App (1).py", "a"), "[App (1).py]"),
        arguments(Map.of("1_load.py", "a", "2_changes.sql", "b"), "[1_load.py, 2_changes.sql]"),
        arguments(Map.of("10_last.sql", "a", "2_first.sql", "b"), "[2_first.sql, 10_last.sql]"),
        arguments(
            Map.of("App.py", "a", "App (1).py", "b"),
            "REVIEW: More than one file could be the submission: App (1).py, App.py"),
        arguments(
            Map.of("lab.pdf", "%PDF"),
            "REVIEW: There is no .py, .ipynb or .sql file, only: lab.pdf"),
        arguments(Map.of("App.py", "%PDF-1.7"), "REVIEW: App.py is not plain UTF-8 text."),
        arguments(
            Map.of("App.ipynb", "{\n\"cells\": [{"),
            "REVIEW: App.ipynb:2  The notebook is not valid JSON here, or is cut short."),
        arguments(Map.of("App.py", " \n"), "EMPTY: The submission holds no code."));
  }

  @ParameterizedTest
  @MethodSource("hands")
  void whichFilesRun(Map<String, String> files, String fate) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Folders.write(folder.resolve("class/kim").resolve(file.getKey()), file.getValue());
    }
    assertThat(fate(read(folder.resolve("class")).get(0))).isEqualTo(fate);
  }

  @Test
  void keysAreToldFromPlaceholdersAndVariableNames() {
    assertThat(
            LeakedCredentials.in(
                    """
                    cos_secret_key = "s3cr3t/Value+1"
                    conf.set("fs.s3a.access.key", 'Access123456')
                    API_KEY = os.getenv("API_KEY", "fallback-Key-9")  # was AKIA0123456789ABCDEF
                    SET fs.s3a.secret.key=bareSecretValue1;
                    cos_access_key = "<Access Key>"
                    password = os.environ["MY_PASSWORD"]
                    .config("fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider")
                    """)
                .values())
        .containsExactlyInAnyOrder(
            "s3cr3t/Value+1",
            "Access123456",
            "fallback-Key-9",
            "AKIA0123456789ABCDEF",
            "bareSecretValue1");
  }

  @Test
  void datesAndCountersInNamesAreNotCanvassNumbers() throws IOException {
    assertThat(zip("kim_2026_10_01.py", "lee_2026_10_12_App.py", "sam_3_10_2026.py"))
        .extracting(Submission::student)
        .containsExactly(
            Student.named("kim_2026_10_01"),
            Student.named("lee_2026_10_12_App"),
            Student.named("sam_3_10_2026"));
    assertThat(zip("kim_5_1_App.py", "lee_5_1_App.py")).hasSize(2);
  }

  @Test
  void canvassTextsAndLinksAreTheirAuthors() throws IOException {
    assertThat(zip("kim_1_text.html", "lee_LATE_2_link.html", "sam_3_9_App.py"))
        .extracting(Submission::student)
        .containsExactly(
            new Student("kim", List.of("1"), false),
            new Student("lee", List.of("2"), true),
            new Student("sam", List.of("3"), false));
  }

  @Test
  void blackboardAndBrightspaceAreRefusedByName() {
    assertThatThrownBy(() -> zip("Lab 5_kim_attempt_2026-10-01-12-30-45_App.py"))
        .hasMessageContaining("a Blackboard download");
    assertThatThrownBy(() -> zip("4711-815 - Kim Lee - Oct 1, 2026 1230 PM/App.py", "index.html"))
        .hasMessageContaining("a Brightspace download");
  }

  @Test
  void aStarterAtTheTopOfAClassIsNobodys() throws IOException {
    Map<String, String> files =
        Map.of("App.py", Folders.cars("starter/App.py"), "kim.py", "a", "lee/work.py", "b");

    assertThat(read(Folders.zip(folder.resolve("class.zip"), files)))
        .extracting(submission -> submission.student().name())
        .containsExactly("kim", "lee");
    assertThat(zip("App.py", "kim/App.py", "lee/App.py")).hasSize(3);
    assertThat(zip("App.py", "old/App.py")).hasSize(1);
  }

  @Test
  void aFolderOfTheFilesThatTheLabAsksForIsOneStudents() throws IOException {
    Folders.write(folder.resolve("kim/register.ipynb"), "{\"cells\": []}");
    Folders.write(folder.resolve("kim/trino.sql"), "SELECT 1");

    assertThat(
            new SubmissionReader(LabFolders.find("upload-register"), workspace)
                .read(folder.resolve("kim")))
        .singleElement()
        .satisfies(
            submission ->
                assertThat(submission.files()).containsOnlyKeys("register.ipynb", "trino.sql"))
        .extracting(Submission::student)
        .isEqualTo(Student.named("kim"));
  }

  @Test
  void gradescopesMetadataMayBeLarge() throws IOException {
    String metadata =
        "submission_5:\n  :submitters:\n  - :name: Kim\n  :results:\n"
            + "  - a line of an autograder's output\n".repeat(200_000);

    assertThat(
            read(
                Folders.zip(
                    folder.resolve("all.zip"),
                    Map.of("submission_metadata.yml", metadata, "submission_5/App.py", "pass"))))
        .extracting(submission -> submission.student().name())
        .containsExactly("Kim");
  }

  static Stream<Arguments> unreadCode() {
    return Stream.of(
        arguments(
            Map.of("App.py", "a", "part2.py", "b", "Extra.scala", "c", "notes.txt", "d"),
            "[Extra.scala, part2.py]"),
        arguments(
            Map.of(
                "App.py",
                "from lib import one",
                "lib/one.py",
                "open('q.sql')",
                "q.sql",
                "b",
                "lib/__init__.py",
                ""),
            "[]"),
        arguments(Map.of("App.py", "a # import part2", "part2.py", "b"), "[part2.py]"),
        arguments(
            Map.of("App.py", "a\n# MAGIC %sql\n# MAGIC DELETE FROM t"),
            "[the Databricks cells in App.py]"),
        arguments(Map.of("App.py", "a\n# MAGIC %md\n# %% A title\n# 5% more"), "[]"),
        arguments(
            Map.of("App.py", "a\n# %%sql\n# DELETE FROM t"),
            "[the commented-out magics in App.py]"),
        arguments(
            Map.of(
                "App.ipynb",
                "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"%%sql rows <<\\n"
                    + "SELECT 1\"}]}"),
            "[]"),
        arguments(
            Map.of("App.py", "# Databricks notebook source\n# MAGIC %sql\n# MAGIC DELETE FROM t"),
            "[]"));
  }

  @ParameterizedTest
  @MethodSource("unreadCode")
  void codeThatIsNotRunIsNamed(Map<String, String> files, String unread) throws Exception {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Folders.write(folder.resolve("class/kim").resolve(file.getKey()), file.getValue());
    }
    assertThat(SubmissionCode.of(CARS, read(folder.resolve("class")).get(0)).unread())
        .hasToString(unread);
  }

  @Test
  void aNameInAMessageOrALibrarysImportIsNoUseOfAFile() throws Exception {
    codeThatIsNotRunIsNamed(
        Map.of(
            "App.py",
            "from pyspark.sql.functions import col\n"
                + "import os, helpers\n"
                + "print(\"Now run 'part2.py'\")",
            "functions.py",
            "x = 1",
            "helpers.py",
            "x = 1",
            "part2.py",
            "x = 1",
            "notes.txt",
            "I liked the lab.",
            "queries.txt",
            "update cars set Weight = 1;"),
        "[functions.py, part2.py, queries.txt]");
  }

  @Test
  void aFolderThatHoldsJustTheAskedFileIsNamedAfterItself() throws IOException {
    Folders.write(folder.resolve("kim/App.py"), "pass");

    assertThat(read(folder.resolve("kim")).get(0).student().name()).isEqualTo("kim");
  }

  @Test
  void theLoosePartsOfOneSubmissionStayTogether() throws IOException {
    for (String name :
        List.of(
            "kim_register.ipynb",
            "kim_trino.sql",
            "Lee Register.ipynb",
            "register.ipynb",
            "trino.sql",
            "zoe/register.ipynb")) {
      Folders.write(folder.resolve("class").resolve(name), "");
    }

    assertThat(
            new SubmissionReader(LabFolders.find("upload-register"), workspace)
                .read(folder.resolve("class")))
        .extracting(submission -> submission.student().name() + " " + submission.files().size())
        .containsExactly("Lee Register 1", "kim 2", "register+trino 2", "zoe 1");
  }

  private static String fate(Submission submission) {
    try {
      return SubmissionCode.of(CARS, submission).cells().stream()
          .map(Cell::file)
          .distinct()
          .toList()
          .toString();
    } catch (SubmissionCode.Unfit unfit) {
      return unfit.standing() + ": " + unfit.getMessage();
    }
  }

  private Path crafted(Consumer<ZipArchiveEntry> change) throws IOException {
    Path file = folder.resolve("crafted.zip");
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file)) {
      ZipArchiveEntry entry = new ZipArchiveEntry("kim.py");
      entry.setMethod(ZipEntry.STORED);
      entry.setSize(4);
      entry.setCompressedSize(4);
      entry.setCrc(0);
      change.accept(entry);
      zip.addRawArchiveEntry(entry, new ByteArrayInputStream("pass".getBytes(UTF_8)));
    }
    return file;
  }

  private List<Submission> zip(String... names) throws IOException {
    return read(Folders.zip(folder.resolve("all.zip"), Maps.toMap(List.of(names), name -> "pass")));
  }

  private List<Submission> read(Path path) {
    return new SubmissionReader(CARS, workspace).read(path);
  }
}
