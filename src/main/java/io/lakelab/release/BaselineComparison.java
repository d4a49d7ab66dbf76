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
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** How a release's checks differ from an earlier one's. Each is named by its group and name. */
final class BaselineComparison {
  private BaselineComparison() {}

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

  /** The checks that differ, under their headings. */
  static Map<String, Set<String>> between(Results baseline, Results now) {
    Set<String> failed = names(baseline, Status.FAILED);
    Set<String> failing = names(now, Status.FAILED);
    Set<String> passing = names(now, Status.PASSED);
    Set<String> gone =
        Sets.difference(
            Sets.union(failed, names(baseline, Status.PASSED)), Sets.union(failing, passing));
    return ImmutableMap.of(
        "Newly failing",
        Sets.difference(failing, failed),
        "Fixed",
        Sets.intersection(passing, failed),
        "No longer checked",
        gone);
  }

  private static Set<String> names(Results results, Status status) {
    return results.with(status).stream()
        .map(check -> check.group() + ": " + check.name())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
