package io.lakelab.init.solution;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.io.MoreFiles;
import io.lakelab.engine.Lake;
import io.lakelab.init.hidden.DataFile;
import io.lakelab.init.hidden.HiddenData;
import io.lakelab.init.solution.TaskResults.Item;
import io.lakelab.lab.Fixtures;
import io.lakelab.process.Workspace;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import io.lakelab.solution.Expected;
import io.lakelab.table.Rows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Runs a solution on other sets of data than its own: shuffled, and hidden. */
final class DataSets {
  private static final int MOST_TRIES = 16;

  private final Fixtures data;
  private final String code;
  private final Function<Fixtures, Expected> solution;
  private final Workspace workspace;
  private final Map<String, DataFile> files = new LinkedHashMap<>();
  private final SecureRandom random = new SecureRandom();

  /**
   * A second set of data, with what the solution makes of it.
   *
   * @param unchanged the results that it leaves as they are on the first data, or empty
   */
  record Hidden(Fixtures data, Expected expected, Set<Item> unchanged) {}

  DataSets(
      Fixtures data,
      String code,
      Function<Fixtures, Expected> solution,
      Supplier<Lake> spark,
      Workspace workspace) {
    this.data = data;
    this.code = code;
    this.solution = solution;
    this.workspace = workspace;
    data.keys()
        .keySet()
        .forEach(
            name -> DataFile.read(data.file(name), spark).ifPresent(file -> files.put(name, file)));
  }

  Instability instability(Expected first) {
    return Instability.between(
        first, solution.apply(write(shuffled(Maps.transformValues(files, DataFile::rows)))), code);
  }

  /** The instructor's own hidden data. */
  Hidden tryOut(Fixtures other, Map<Item, Rows> checked, Instability unstable) {
    Expected expected = solution.apply(other);
    Map<Item, Rows> results = TaskResults.of(expected);
    return new Hidden(
        other,
        expected,
        Set.copyOf(
            Maps.filterEntries(
                    checked,
                    own ->
                        !tellsApart(
                            own.getValue(), results.get(own.getKey()), unstable.in(own.getKey())))
                .keySet()));
  }

  /** Tries until every checked result differs, each time changing one seed of the best so far. */
  Optional<Hidden> generate(Map<Item, Rows> checked, Instability unstable) {
    HiddenData generator = new HiddenData(files, code);
    HiddenData.Seeds seeds = new HiddenData.Seeds(0, OptionalLong.empty());
    Hidden best = null;
    int fewest = checked.size();
    for (int tries = 0; tries < MOST_TRIES && fewest > 0; tries++) {
      workspace.terminal().status("Making hidden data, try " + (tries + 1));
      boolean deals = best != null && tries > 1 && tries % 2 == 1;
      HiddenData.Seeds next =
          deals
              ? new HiddenData.Seeds(seeds.rows(), OptionalLong.of(random.nextLong()))
              : new HiddenData.Seeds(random.nextLong(), seeds.values());
      Map<String, List<DataFile.Row>> rows = generator.make(next);
      try {
        Hidden candidate = tryOut(write(rows), checked, unstable);
        // Fewer rows can make two totals tie, where the first data had a clear winner.
        if (candidate.unchanged().size() < fewest
            && unstable.covers(
                Instability.between(
                    candidate.expected(), solution.apply(write(shuffled(rows))), code))) {
          best = candidate;
          seeds = next;
          fewest = candidate.unchanged().size();
        }
      } catch (LakelabException unfit) {
        if (unfit.failure().exit() != Exit.BAD_INPUT) {
          throw unfit;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** A result that has gone, or become empty, would pass work that does nothing. */
  private static boolean tellsApart(Rows first, @Nullable Rows second, Set<String> ignored) {
    return first.isEmpty()
        || (second != null && !second.isEmpty() && !TaskResults.areAlike(first, second, ignored));
  }

  private Map<String, List<DataFile.Row>> shuffled(Map<String, List<DataFile.Row>> rows) {
    return Maps.transformValues(
        rows,
        own -> {
          List<DataFile.Row> copy = new ArrayList<>(own);
          Collections.shuffle(copy, new Random(random.nextLong()));
          return copy;
        });
  }

  private Fixtures write(Map<String, List<DataFile.Row>> rows) {
    Path folder = workspace.newScratch("data");
    for (String name : data.keys().keySet()) {
      Path target = folder.resolve(name);
      DataFile file = files.get(name);
      Uncheck.run(
          () -> {
            MoreFiles.createParentDirectories(target);
            if (file == null) {
              Files.copy(data.file(name), target);
            } else {
              file.write(requireNonNull(rows.get(name)), target);
            }
          });
    }
    return new Fixtures(folder, data.keys());
  }
}
