package io.lakelab.grade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.lakelab.lab.LabFolders;
import io.lakelab.testing.Folders;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradebookTest {
  private static final Rubric RUBRIC = Rubric.of(LabFolders.find("cars-crud"));

  @TempDir Path folder;

  @Test
  void aMoodleSheetIsScaledAndOtherwiseKept() throws IOException {
    Gradebook sheet =
        read(
            "\uFEFFIdentifier;Full name;Status;Grade;Maximum Grade;Feedback comments\r\n"
                + "Participant 7;José A;Submitted - 2 hours late;;10,00;\r\n"
                + "Participant 8;Kim B;No submission;;10,00;See me\r\n");
    List<Mark> marks =
        sheet.reconcile(
            List.of(
                mark(new Student("José A", List.of("7"), false), 85),
                mark(new Student("Stranger", List.of("9"), false), 100)));

    assertThat(marks.get(0).student().late()).isTrue();
    assertThat(marks.get(1).standing()).isEqualTo(Standing.UNKNOWN);
    assertThat(sheet.absentFrom(Lists.transform(marks, Mark::student)))
        .extracting(Student::name)
        .containsExactly("Kim B");
    assertThat(sheet.filled(marks))
        .isEqualTo(
            "Identifier;Full name;Status;Grade;Maximum Grade;Feedback comments\r\n"
                + "Participant 7;José A;Submitted - 2 hours late;8,5;10,00;Score: 85/100.\r\n"
                + "Participant 8;Kim B;No submission;;10,00;See me\r\n");
  }

  @Test
  void aNameThatFitsTwoRowsFitsNone() throws IOException {
    Gradebook sheet =
        read(
            "Student,ID,Section,Lab (5)\n"
                + "\"Lee, Kim\",1,A,\n"
                + "\"Lee, Kim\",2,A,\n"
                + "\"Peña, José\",3,A,\n");
    assertThat(
            sheet.reconcile(
                List.of(mark(Student.named("kim lee"), 90), mark(Student.named("jose-pena"), 80))))
        .extracting(Mark::standing)
        .containsExactly(Standing.UNKNOWN, Standing.GRADED);
  }

  @Test
  void theColumnIsNeverGuessed() {
    assertThatThrownBy(() -> read("Student,ID,Section,Quiz (4),Lab (5)\nKim,1,A,,\n"))
        .hasMessageContaining("Name one with --column: Quiz (4); Lab (5)");
  }

  private static Mark mark(Student student, int score) {
    return new Mark(
        student,
        Standing.GRADED,
        BigDecimal.valueOf(score),
        RUBRIC.maximum(),
        "",
        "",
        "",
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        "");
  }

  private Gradebook read(String text) throws IOException {
    return Gradebook.read(Folders.write(folder.resolve("sheet.csv"), text), RUBRIC.lab(), null);
  }
}
