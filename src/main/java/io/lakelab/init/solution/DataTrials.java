package io.lakelab.init.solution;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.io.MoreFiles;
import io.lakelab.engine.Lake;
import io.lakelab.init.hidden.DataFile;
import io.lakelab.init.hidden.HiddenDataGenerator;
import io.lakelab.init.solution.TaskResults.Item;
import io.lakelab.lab.Fixtures;
import io.lakelab.match.TableMatch;
import io.lakelab.page.Cell;
import io.lakelab.process.Workspace;
import io.lakelab.program.Output;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import io.lakelab.solution.Solution;
import io.lakelab.solution.SolutionResults;
import io.lakelab.table.Rows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Runs a solution on other sets of data than its own: shuffled, and hidden. */
final class DataTrials {
  private static final int MOST_TRIES = 40;
  private static final int MOST_TRIES_FOR_LEADERS = 6;
  private static final int DEALS_FOR_EACH_SET_OF_ROWS = 2;
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Fixtures data;
  private final String code;
  private final boolean readsTheClock;
  private final Function<Fixtures, SolutionResults> solution;
  private final Workspace workspace;
  private final Map<String, DataFile> files = new LinkedHashMap<>();
  private final SecureRandom random = new SecureRandom();

  /**
   * A second set of data, with what the solution makes of it.
   *
   * @param unchanged the results that it leaves as they are on the first data, or empty
   */
  record Hidden(Fixtures data, SolutionResults expected, Set<Item> unchanged) {}

  DataTrials(
      Fixtures data,
      Solution source,
      Function<Fixtures, SolutionResults> solution,
      Supplier<Lake> spark,
      Workspace workspace) {
    this.data = data;
    this.code = source.cells().stream().map(Cell::code).collect(Collectors.joining("\n"));
    this.readsTheClock = source.readsTheClock();
    this.solution = solution;
    this.workspace = workspace;
    data.keys()
        .keySet()
        .forEach(
            name -> DataFile.read(data.file(name), spark).ifPresent(file -> files.put(name, file)));
  }

  Instability instability(SolutionResults first) {
    return instability(first, Maps.transformValues(files, DataFile::rows));
  }

  /** Reversing swaps every pair of rows, of which a shuffle leaves half as they were. */
  private Instability instability(SolutionResults first, Map<String, List<DataFile.Row>> rows) {
    return Instability.between(
        first,
        List.of(
            solution.apply(write(shuffled(rows))),
            solution.apply(write(Maps.transformValues(rows, Lists::reverse)))),
        readsTheClock);
  }

  /** The instructor's own hidden data. */
  Hidden tryOut(Fixtures other, Map<Item, Rows> checked, Instability unstable) {
    SolutionResults expected = solution.apply(other);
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

  /**
   * Tries until every checked result differs. Rows that change a result which the best set so far
   * does not also get their values dealt anew.
   */
  Optional<Hidden> generate(Map<Item, Rows> checked, Instability unstable) {
    HiddenDataGenerator generator = new HiddenDataGenerator(files, code);
    Deque<HiddenDataGenerator.Seeds> waiting = new ArrayDeque<>();
    Stopwatch watch = Stopwatch.createStarted();
    Hidden best = null;
    for (int tries = 1; tries <= MOST_TRIES && watch.elapsed().compareTo(PATIENCE) < 0; tries++) {
      workspace.terminal().status("Making hidden data, try " + tries);
      HiddenDataGenerator.Seeds seeds =
          waiting.isEmpty()
              ? new HiddenDataGenerator.Seeds(random.nextLong(), OptionalLong.empty(), Set.of())
              : waiting.remove();
      Map<String, List<DataFile.Row>> rows = generator.make(seeds);
      try {
        Hidden candidate = tryOut(write(rows), checked, unstable);
        if (seeds.values().isEmpty()
            && (best == null
                || best.unchanged().isEmpty()
                || !candidate.unchanged().containsAll(best.unchanged()))) {
          Set<String> stuck =
              candidate.unchanged().stream()
                  .flatMap(item -> requireNonNull(checked.get(item)).first(1).stream())
                  .flatMap(List::stream)
                  .map(String::valueOf)
                  .collect(Collectors.toSet());
          random
              .longs(DEALS_FOR_EACH_SET_OF_ROWS)
              .forEach(
                  values ->
                      waiting.add(
                          new HiddenDataGenerator.Seeds(
                              seeds.rows(), OptionalLong.of(values), stuck)));
        }
        // Fewer rows can make two totals tie, where the first data had a clear winner.
        if (candidate.unchanged().size() < checked.size()
            && (best == null || likeness(candidate, checked) < likeness(best, checked))
            && unstable.covers(instability(candidate.expected(), rows))) {
          best = candidate;
        }
      } catch (LakelabException unfit) {
        if (unfit.failure().exit() != Exit.BAD_INPUT) {
          throw unfit;
        }
      }
      if (best != null
          && best.unchanged().isEmpty()
          && (likeness(best, checked) == 0 || tries >= MOST_TRIES_FOR_LEADERS)) {
        break;
      }
    }
    return Optional.ofNullable(best);
  }

  /** Each unchanged result counts more than all the top rows whose names could be typed in. */
  private static long likeness(Hidden hidden, Map<Item, Rows> checked) {
    long sameLeaders =
        hidden.expected().answers().entrySet().stream()
            .filter(
                own -> {
                  Output.Answer answer = own.getValue().given();
                  Rows first = checked.get(new Item(own.getValue().task(), own.getKey()));
                  Set<String> keys =
                      answer.sortKeys().stream()
                          .map(answer.rows().names()::get)
                          .map(TableMatch::lower)
                          .collect(Collectors.toSet());
                  return first != null
                      && answer.isTopOfAnOrder()
                      && keys.size() < first.columns().size()
                      && TaskResults.areAlike(first, answer.shown(), keys);
                })
            .count();
    return hidden.unchanged().size() * (checked.size() + 1L) + sameLeaders;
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
