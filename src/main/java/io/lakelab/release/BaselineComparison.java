package io.lakelab.release;

import com.fasterxml.jackson.core.JacksonException;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import io.lakelab.input.TextFile;
import io.lakelab.report.Json;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Results;
import io.lakelab.result.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** How a release's checks differ from an earlier one's. Each is named by its group and name. */
public record BaselineComparison(
    List<String> newlyFailing, List<String> fixed, List<String> noLongerChecked) {
  /** The results in an earlier report's folder. */
  static Results baseline(Path folder) {
    Path file = Files.isDirectory(folder) ? folder.resolve("results.json") : folder;
    try {
      Results results = Json.MAPPER.readValue(TextFile.read(file, 200L << 20), Results.class);
      if (results == null
          || results.format() < 1
          || results.format() > Results.FORMAT
          || !results.job().equals("release")) {
        throw LakelabException.badInput(
            "%s is not from lakelab release, or is from a newer one."
                .formatted(TextFile.show(file)));
      }
      return results;
    } catch (JacksonException e) {
      throw LakelabException.badInput(
          "%s is not a results file of lakelab.".formatted(TextFile.show(file)));
    }
  }

  static BaselineComparison between(Results baseline, Results now) {
    Set<String> failed = names(baseline, Status.FAILED);
    Set<String> failing = names(now, Status.FAILED);
    Set<String> passing = names(now, Status.PASSED);
    return new BaselineComparison(
        List.copyOf(Sets.difference(failing, failed)),
        List.copyOf(Sets.intersection(passing, failed)),
        List.copyOf(
            Sets.difference(
                Sets.union(failed, names(baseline, Status.PASSED)), Sets.union(failing, passing))));
  }

  /** The three lists under their headings. */
  public Map<String, List<String>> sections() {
    return ImmutableMap.of(
        "Newly failing", newlyFailing, "Fixed", fixed, "No longer checked", noLongerChecked);
  }

  private static Set<String> names(Results results, Status status) {
    return results.with(status).stream()
        .map(check -> check.group() + ": " + check.name())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
