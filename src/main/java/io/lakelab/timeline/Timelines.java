package io.lakelab.timeline;

import com.google.common.collect.ImmutableMap;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import io.lakelab.history.AskedChanges;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The timelines of a lake's tables, which all the checks of a rubric share. */
public final class Timelines {
  private final Lake lake;
  private final Function<String, Optional<AskedChanges<String>>> asked;
  private final Map<String, Timeline> used = new LinkedHashMap<>();

  /** Outside a rubric, where any change may be selected. */
  public Timelines(Lake lake) {
    this(lake, table -> Optional.empty());
  }

  /** With what a rubric asks of each table. */
  public Timelines(Lake lake, Function<String, Optional<AskedChanges<String>>> asked) {
    this.lake = lake;
    this.asked = asked;
  }

  /** In a lake that stays as it is, a timeline keeps the reading that it is given. */
  public Timeline of(String name) {
    Snapshots table = lake.tableResolver().snapshots(name);
    Timeline timeline =
        lake.reader()
            .once(List.of(table, name), () -> new Timeline(lake, table, asked.apply(name)));
    used.put(name, timeline);
    return timeline;
  }

  /** Those that steps have asked for, by the lab's name for the table. */
  public Map<String, Timeline> used() {
    return ImmutableMap.copyOf(used);
  }
}
