package io.lakelab.engine;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.result.LakelabException;
import io.lakelab.storage.Location;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * How a rubric sees a learner's tables: as they stood at a deadline, and under the lab's names even
 * if the learner chose others.
 */
public final class TableResolver {
  private static final int MOST_TABLES = 200;

  private final Lake lake;
  private final Map<String, Name> standIns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<Name, Snapshots> seen = new LinkedHashMap<>();

  private Predicate<Snapshots> isOwn = table -> true;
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

  TableResolver(Lake lake) {
    this.lake = lake;
  }

  public void asOf(Instant time) {
    deadline = time;
  }

  /** Says which tables are known to be the learner's, in a catalog that others may share. */
  public void owning(Predicate<Snapshots> test) {
    isOwn = test;
  }

  public boolean isOwn(Snapshots table) {
    return isOwn.test(table);
  }

  /** The first tables of the catalog, in any namespace. */
  public List<Name> catalogTables() {
    return lake.reader()
        .once(
            List.of("tables"),
            () ->
                lake.catalog().namespaces().stream()
                    .flatMap(this::tablesOf)
                    .limit(MOST_TABLES)
                    .toList());
  }

  Stream<Name> tablesOf(String namespace) {
    return lake.catalog().tables(namespace).stream().map(table -> new Name(namespace, table));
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
    standIns.put(lake.nameOf(name).toString(), table);
  }

  /** The table that a short name means. */
  @CanIgnoreReturnValue
  public Snapshots snapshots(String name) {
    Name standIn = standIns.get(lake.nameOf(name).toString());
    Snapshots table =
        (standIn == null ? own(name) : load(standIn)).orElseThrow(() -> missing(name));
    seen.put(table.name(), table);
    return table;
  }

  /** The table of this very name, in any letter case, as Spark would find it. */
  public Optional<Snapshots> own(String name) {
    Name wanted = lake.nameOf(name);
    Optional<Snapshots> table =
        load(wanted)
            .or(
                () ->
                    named(wanted.table(), tablesOf(wanted.namespace()))
                        .findFirst()
                        .flatMap(this::load));
    table.ifPresent(found -> seen.put(found.name(), found));
    return table;
  }

  public LakelabException missing(String name) {
    Name wanted = lake.nameOf(name);
    Name standIn = standIns.get(wanted.toString());
    if (standIn != null && name.contains(".")) {
      return LakelabException.unmet(
          "There is no table %s. The other checks took %s for it.".formatted(wanted, standIn));
    }
    List<String> tables = lake.catalog().tables(wanted.namespace());
    boolean graded = lake.reader().isStill();
    // A scenario's catalog has other people's tables, which are not for its report.
    String elsewhere =
        named(wanted.table(), graded ? catalogTables().stream() : Stream.empty())
            .filter(this::isOwn)
            .map(" The table %s is in another namespace."::formatted)
            .collect(joining());
    String held = tables.isEmpty() ? "It is empty" : "It holds: " + String.join(", ", tables);
    return LakelabException.unmet(
        "There is no table \"%s\" in the namespace%s. %s.%s"
            .formatted(
                wanted.table(),
                graded || name.contains(".") ? " " + wanted.namespace() : "",
                held,
                elsewhere));
  }

  private static Stream<Name> named(String name, Stream<Name> tables) {
    return tables.filter(table -> table.table().equalsIgnoreCase(name));
  }

  private boolean isOwn(Name table) {
    return lake.reader()
        .metadata(table)
        .filter(found -> isOwn(new Snapshots(table, found)))
        .isPresent();
  }

  /**
   * What to put after FROM to read a table. Outside a rubric, and without a stand-in, that is just
   * its name.
   */
  public String from(Engine engine, String name) {
    if (deadline == null
        && !standIns.containsKey(lake.nameOf(name).toString())
        && !lake.reader().isStill()) {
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

  /**
   * A rubric's own statement may read any table of the namespace, so its mark rests on them all.
   */
  public void seeNamespace() {
    if (lake.reader().isStill()) {
      lake.reader()
          .once(List.of("namespace"), lake::tables)
          .forEach(table -> seen.putIfAbsent(table.name(), table));
    }
  }

  /** Refuses to go on with something that can only see the present. */
  public void requirePresent(String what) {
    if (deadline != null) {
      throw new NotCheckableException(
          what + " cannot look at the table as it stood at the deadline");
    }
  }

  public Optional<Snapshots> load(Name name) {
    return lake.reader()
        .metadata(name)
        .map(now -> confirmed(atDeadline(name, now)))
        .map(metadata -> new Snapshots(name, metadata));
  }

  /** A commit's time is the student's own engine's word, which the store's clock must bear out. */
  private TableMetadata confirmed(TableMetadata then) {
    Instant latest = deadline;
    if (latest != null
        && Location.parse(then.metadataFileLocation())
            .flatMap(
                file ->
                    lake.reader().once(List.of("stored", file), () -> lake.storage().stored(file)))
            .filter(latest::isBefore)
            .isPresent()) {
      sawLaterWork = true;
      throw new NotCheckableException(
          "A commit is dated before the deadline, and reached storage after it");
    }
    return then;
  }

  /** Each commit leaves a metadata file, so the one that was current then says all. */
  private TableMetadata atDeadline(Name name, TableMetadata now) {
    if (deadline == null || now.lastUpdatedMillis() <= deadline.toEpochMilli()) {
      return now;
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
      throw new NotCheckableException(
          "The table %s was made after the deadline. It may have replaced one that was on time, of which a drop leaves no trace"
              .formatted(name));
    }
    NotCheckableException gone =
        new NotCheckableException("The table's state at the deadline has expired");
    Location location =
        file.flatMap(Location::parse)
            .filter(object -> lake.storage().beginning(object, 1).isPresent())
            .orElseThrow(() -> gone);
    TableMetadata then = lake.storage().readMetadata(location);
    if (then.snapshots().stream()
        .anyMatch(snapshot -> now.snapshot(snapshot.snapshotId()) == null)) {
      throw gone;
    }
    return then;
  }
}
