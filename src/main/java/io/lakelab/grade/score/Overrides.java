package io.lakelab.grade.score;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.grade.model.GradeStatus;
import io.lakelab.grade.model.Rubric;
import io.lakelab.grade.model.StudentGrade;
import io.lakelab.input.ClosestMatch;
import io.lakelab.input.YamlNode;
import io.lakelab.report.ReportFolder;
import io.lakelab.result.Status;
import io.lakelab.scenario.Scenario;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The instructor's own decisions, with reasons, in a file that outlives regrading. */
public record Overrides(Map<String, YamlNode> entries) {
  private static final String TEMPLATE =
      """
      # Settle a review or an appeal here, and run lakelab grade again. Give a score, or the points
      # of single checks by name. The student sees the reason. With a submission hash, the entry
      # lapses if the student hands in something else.
      #
      # student-name:
      #   score: 90
      #   reason: The update is right; the file was uploaded under another name.
      #
      # other-student:
      #   submission: 1a2b3c4d
      #   checks:
      #     The name of a check: 5
      #   reason: Shown in the lab session.
      """;

  /** Reads and checks the file, which is made, holding only comments, if there is none. */
  public static Overrides read(Path file, Rubric rubric) {
    if (!Files.exists(file)) {
      ReportFolder.replace(file, TEMPLATE);
    }
    Map<String, YamlNode> entries = YamlNode.read(file).entries();
    Map<String, Scenario> checks = Maps.uniqueIndex(rubric.checks(), Scenario::name);
    for (YamlNode entry : entries.values()) {
      entry
          .allow("score", "checks", "reason", "submission")
          .at("reason")
          .matching("(?s).*\\S.*", "the reason for the change");
      if (entry.at("score").isPresent() == entry.at("checks").isPresent()) {
        throw entry.error("Give %s either a score or checks.".formatted(entry.name()));
      }
      if (entry.at("score").isPresent()) {
        points(entry.at("score"), rubric.maximum());
      }
      for (Map.Entry<String, YamlNode> given : entry.at("checks").entries().entrySet()) {
        String name = given.getKey();
        Scenario check = checks.get(name);
        if (check == null) {
          throw given
              .getValue()
              .error(
                  "The rubric has no check \"%s\".%s"
                      .formatted(name, ClosestMatch.hint(name, checks.keySet())));
        }
        points(given.getValue(), Rubric.points(check));
      }
    }

    return new Overrides(entries);
  }

  /** Refuses an entry for nobody, which would otherwise leave an appeal silently unheard. */
  public void requireAmong(Set<String> students) {
    entries.forEach(
        (name, entry) -> {
          if (!students.contains(name)) {
            throw entry.error(
                "There is no student \"%s\" in this class.%s"
                    .formatted(name, ClosestMatch.hint(name, students)));
          }
        });
  }

  public StudentGrade applyTo(StudentGrade mark) {
    YamlNode entry = entries.get(mark.student().name());
    if (entry == null) {
      return mark;
    }
    if (!mark.submissionHash().startsWith(entry.at("submission").text(""))) {
      return mark.standing(
          GradeStatus.REVIEW, "The override is for another submission than this one.");
    }
    Map<String, YamlNode> checks = entry.at("checks").entries();
    List<StudentGrade.Item> items =
        mark.items().stream()
            .map(
                item ->
                    checks.containsKey(item.name())
                        ? item.settled(points(checks.get(item.name()), item.points()))
                        : item)
            .toList();
    if (!checks.isEmpty()
        && (items.isEmpty() || items.stream().anyMatch(item -> item.status() == Status.NOT_RUN))) {
      return mark.standing(
          mark.standing(),
          mark.reason()
              + " The override leaves checks unsettled: settle them all, or give a score.");
    }
    StudentGrade settled =
        mark.withItems(items)
            .standing(GradeStatus.GRADED, "")
            .withOverride(entry.at("reason").text().strip());
    return checks.isEmpty()
        ? settled.withScore(points(entry.at("score"), mark.maximum()))
        : settled;
  }

  @CanIgnoreReturnValue
  private static BigDecimal points(YamlNode given, BigDecimal most) {
    BigDecimal points =
        new BigDecimal(given.matching("\\d{1,6}(\\.\\d{1,4})?", "a number of points, such as 7.5"));
    if (points.compareTo(most) > 0) {
      throw given.error(
          "%s is more than the %s points that there are."
              .formatted(given.name(), StudentGrade.text(most)));
    }
    return points;
  }
}
