package io.lakelab.grade.model;

import io.lakelab.program.CodeError;
import io.lakelab.result.Failure;
import io.lakelab.result.SnapshotHistory;
import io.lakelab.result.Status;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One student's grade, with all that it rests on.
 *
 * @param score null if the student has no grade
 * @param reason why the standing is what it is, or empty
 * @param notes what the student should know besides
 * @param override the instructor's reason for changing the mark, or empty
 */
@RecordBuilder
public record StudentGrade(
    Student student,
    GradeStatus standing,
    @Nullable BigDecimal score,
    BigDecimal maximum,
    String reason,
    String submissionHash,
    String rubricHash,
    List<Item> items,
    List<Mistake> mistakes,
    List<CodeError> errors,
    List<String> notes,
    List<SnapshotHistory> tables,
    String override)
    implements StudentGradeBuilder.With {
  /** One check of the rubric. One that was not run is for the instructor to settle. */
  @RecordBuilder
  public record Item(
      String name,
      String handout,
      boolean hidden,
      BigDecimal points,
      BigDecimal earned,
      Status status,
      @Nullable Failure failure,
      String reason)
      implements StudentGradeItemBuilder.With {
    public Item settled(BigDecimal given) {
      boolean full = given.compareTo(points) == 0;
      return withEarned(given)
          .withStatus(full ? Status.PASSED : Status.FAILED)
          .withFailure(full ? null : failure)
          .withReason("Set by the instructor");
    }
  }

  /** A mistake that a rule of the rubric recognised. */
  public record Mistake(String name, String advice, String handout) {}

  /** A mark for someone whose work was not looked at. */
  public static StudentGrade without(
      Student student, GradeStatus standing, String reason, Rubric rubric, String submissionHash) {
    return new StudentGrade(
        student,
        standing,
        standing.hasGrade() ? BigDecimal.ZERO : null,
        rubric.maximum(),
        reason,
        submissionHash,
        rubric.hash(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        "");
  }

  /** The points of the checks that held, whether or not they amount to a grade yet. */
  public BigDecimal earned() {
    return items.stream().map(Item::earned).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  /** The score as a spreadsheet gets it: empty if there is none. */
  public String scoreText() {
    return score == null ? "" : text(score);
  }

  /** Such as {@code 80/100} or {@code review}. */
  public String brief() {
    return score == null ? standing.label() : text(score) + "/" + text(maximum);
  }

  public static String text(BigDecimal points) {
    return points.stripTrailingZeros().toPlainString();
  }

  /** A standing without a grade takes the score away. */
  public StudentGrade standing(GradeStatus other, String why) {
    return withStanding(other).withScore(other.hasGrade() ? earned() : null).withReason(why);
  }

  public StudentGrade of(Student other) {
    return withStudent(other);
  }
}
