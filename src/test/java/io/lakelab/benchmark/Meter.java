package io.lakelab.benchmark;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimap;
import com.google.common.math.Quantiles;
import io.lakelab.testing.Tools;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Times pieces of work, and samples the resident memory of all the processes that they start. */
final class Meter {
  private final Multimap<String, Double> seconds = ArrayListMultimap.create();
  private final Map<String, Long> peaks = new ConcurrentHashMap<>();

  interface Work {
    void run() throws Exception;
  }

  /** Measures work that does this many units, such as submissions, and keeps the time of one. */
  void time(String name, int units, Work work) throws Exception {
    Tools.awaitArchives();
    Set<ProcessHandle> others = ProcessHandle.current().descendants().collect(Collectors.toSet());
    ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    Future<?> unused =
        sampler.scheduleAtFixedRate(
            () ->
                peaks.merge(
                    name,
                    Tools.residentBytes(
                        ProcessHandle.current()
                            .descendants()
                            .filter(process -> !others.contains(process))),
                    Math::max),
            100,
            250,
            TimeUnit.MILLISECONDS);
    try {
      Stopwatch watch = Stopwatch.createStarted();
      work.run();
      seconds.put(name, watch.elapsed().toMillis() / 1000.0 / units);
      System.out.printf(Locale.ROOT, "%s: %.2f s%n", name, Iterables.getLast(seconds.get(name)));
    } finally {
      sampler.shutdownNow();
    }
  }

  void time(String name, Work work) throws Exception {
    time(name, 1, work);
  }

  /** A row of the table: the median of one measurement beside that of another, or of none. */
  String row(String job, String own, String against) {
    if (!seconds.containsKey(own)) {
      return "";
    }
    return "| %s | %s | %s | %s |\n"
        .formatted(
            job,
            cell(own),
            against.isEmpty() ? "" : against + ": " + cell(against),
            against.isEmpty()
                ? ""
                : String.format(Locale.ROOT, "%.1fx", median(against) / median(own)));
  }

  private String cell(String name) {
    long peak = peaks.getOrDefault(name, 0L);
    return String.format(Locale.ROOT, median(name) < 10 ? "%.2f s" : "%.1f s", median(name))
        + (peak == 0 ? "" : String.format(Locale.ROOT, ", %.1f GB", peak / 1e9));
  }

  private double median(String name) {
    return Quantiles.median().compute(seconds.get(name));
  }
}
