package io.lakelab.grade.model;

/** Where a student stands once the batch is done. */
public enum GradeStatus {
  GRADED("graded"),
  /** The file holds no code, which earns nothing. */
  EMPTY("empty"),
  /** A fair mark needs the instructor's judgement. */
  REVIEW("review"),
  MISSING("missing"),
  /** The environment or the kit failed, through no fault of the student's. */
  NOT_GRADED("not graded"),
  /** Graded, but not in the instructor's gradebook. */
  UNKNOWN("unknown student");

  private final String label;

  GradeStatus(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  boolean hasGrade() {
    return this == GRADED || this == EMPTY;
  }
}
