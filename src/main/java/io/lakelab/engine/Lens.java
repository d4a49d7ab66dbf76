package io.lakelab.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.result.Problem;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * How a rubric sees a learner's tables: as they stood at a deadline, and under the lab's names even
 * if the learner chose others.
 */
public final class Lens {
  private final Lake lake;
  private final Map<String, Name> standIns = new HashMap<>();
  private final Map<Name, Snapshots> seen = new LinkedHashMap<>();
  private @Nullable Instant deadline;
  private boolean sawLaterWork;

  /** A table anywhere in the learner's catalog. */
  public record Name(String namespace, String table) {
    public String in(Lake lake, Engine engine) {
      return lake.catalogName(engine)
          + "."
          + engine.identifier(namespace)
          + "."
          + engine.identifier(table);
    }

    @Override
    public String toString() {
      return namespace + "." + table;
    }
  }

  Lens(Lake lake) {
    this.lake = lake;
  }

  public void asOf(Instant time) {
    deadline = time;
  }

  /** The tables that steps have asked for, as they last saw them. */
  public List<Snapshots> seen() {
    return List.copyOf(seen.values());
  }

  /** Whether a table that was looked at has been changed since the deadline. */
  public boolean sawLaterWork() {
    return sawLaterWork;
  }

  /** From now on the lab's name means this table. */
  public void standIn(String name, Name table) {
    standIns.put(name, table);
  }

  /** The table that a short name means. */
  @CanIgnoreReturnValue
  public Snapshots snapshots(String name) {
    Name standIn = standIns.get(name);
    Snapshots table =
        (standIn == null ? own(name) : load(standIn)).orElseThrow(() -> missing(name));
    seen.put(table.name(), table);
    return table;
  }

  /** The table of this very name, in any letter case, as Spark would find it. */
  public Optional<Snapshots> own(String name) {
    return load(new Name(lake.namespace(), name))
        .or(
            () ->
                lake.catalog().tables(lake.namespace()).stream()
                    .filter(table -> table.equalsIgnoreCase(name) && !table.equals(name))
                    .findFirst()
                    .flatMap(table -> load(new Name(lake.namespace(), table))));
  }

  public Problem missing(String name) {
    List<String> tables = lake.catalog().tables(lake.namespace());
    String others =
        tables.isEmpty() ? " It is empty." : " It holds: " + String.join(", ", tables) + ".";
    return Problem.unmet(
        deadline != null && tables.contains(name)
            ? "The table \"%s\" was made after %s.".formatted(name, deadline)
            : "There is no table \"%s\" in the namespace.%s".formatted(name, others));
  }

  /**
   * What to put after FROM to read a table. Without a deadline or stand-in, that is just its name.
   */
  public String from(Engine engine, String name) {
    if (deadline == null && !standIns.containsKey(name)) {
      return lake.table(engine, name);
    }
    Snapshots table = snapshots(name);
    Snapshot current = table.current();
    String relation = table.name().in(lake, engine);
    return deadline == null
        ? relation
        : current == null
            ? "(SELECT * FROM %s LIMIT 0)".formatted(relation)
            : "(%s)".formatted(table.query(lake, current, table.metadata().schema()));
  }

  /** Refuses to go on with something that can only see the present. */
  public void requirePresent(String what) {
    if (deadline != null) {
      throw new Absent(what + " cannot look at the table as it stood at the deadline");
    }
  }

  public Optional<Snapshots> load(Name name) {
    return lake.metadata(name)
        .flatMap(this::atDeadline)
        .map(metadata -> new Snapshots(name, metadata));
  }

  /** Each commit leaves a metadata file, so the one that was current then says all. */
  private Optional<TableMetadata> atDeadline(TableMetadata now) {
    if (deadline == null || now.lastUpdatedMillis() <= deadline.toEpochMilli()) {
      return Optional.of(now);
    }
    sawLaterWork = true;
    long millis = deadline.toEpochMilli();
    Optional<String> file =
        now.previousFiles().stream()
            .filter(entry -> entry.timestampMillis() <= millis)
            .reduce((earlier, later) -> later)
            .map(TableMetadata.MetadataLogEntry::file);
    String oldest =
        now.previousFiles().isEmpty()
            ? now.metadataFileLocation()
            : now.previousFiles().get(0).file();
    if (file.isEmpty() && oldest.matches(".*/(00000-|v1\\.)[^/]*")) {
      return Optional.empty();
    }
    Absent gone = new Absent("The table's state at the deadline has expired");
    Location location =
        file.flatMap(Location::parse)
            .filter(object -> lake.storage().beginning(object, 1).isPresent())
            .orElseThrow(() -> gone);
    TableMetadata then = lake.storage().readMetadata(location);
    if (then.snapshots().stream()
        .anyMatch(snapshot -> now.snapshot(snapshot.snapshotId()) == null)) {
      throw gone;
    }
    return Optional.of(then);
  }
}
