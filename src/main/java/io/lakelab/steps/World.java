package io.lakelab.steps;

import com.google.common.base.Suppliers;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.engine.Answer;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import io.lakelab.engine.SqlText;
import io.lakelab.engine.TableResolver;
import io.lakelab.lab.Lab;
import io.lakelab.result.Diagnosis;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import io.lakelab.solution.SubmissionJudge;
import io.lakelab.timeline.Change;
import io.lakelab.timeline.Timeline;
import io.lakelab.timeline.Timelines;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.Snapshot;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** What the steps of one scenario share: the lake, the last result and the selected change. */
@API(status = API.Status.STABLE)
public final class World {
  private final Lab lab;
  private final Lake lake;
  private final Timelines timelines;
  private final Map<TableResolver.Name, Long> heads = new HashMap<>();
  private @Nullable Supplier<Answer> result;
  private @Nullable Change change;
  private List<Change> others = List.of();
  private String whyNoChange = "No step before this one has changed a table.";
  private @Nullable Diagnosis suspicion;
  private @Nullable SubmissionJudge marking;
  private String note = "";

  public World(Lab lab, Lake lake) {
    this(lab, lake, new Timelines(lake));
  }

  public World(Lab lab, Lake lake, Timelines timelines) {
    this.lab = lab;
    this.lake = lake;
    this.timelines = timelines;
  }

  public Lab lab() {
    return lab;
  }

  public Lake lake() {
    return lake;
  }

  /**
   * Runs a statement with placeholders. Its answer becomes the result, and any commit the change.
   */
  public void run(Engine engine, String sql) {
    lake.tableResolver().requirePresent("A statement of the rubric's own");
    lake.tableResolver().seeNamespace();
    String statement = lake.expandSql(engine, sql);
    Answer answer = lake.session(engine).run(statement);
    result = () -> answer;
    if (!SqlText.onlyReads(statement)) {
      selectCommit();
    }
  }

  /** Asks a question with placeholders, and leaves the result and the change as they are. */
  public Answer ask(Engine engine, String sql) {
    return lake.ask(engine, sql);
  }

  public Answer result() {
    if (result == null) {
      throw LakelabException.unmet("No step before this one has given a result.");
    }
    return result.get();
  }

  public Change change() {
    if (change == null) {
      throw LakelabException.unmet(whyNoChange);
    }
    return change;
  }

  /** Adds what an earlier step noticed to a failure that has no better explanation. */
  public Failure explain(Failure failure) {
    return suspicion != null && failure.diagnosis() == null && failure.owner() == Owner.LAB
        ? failure.explainedBy(suspicion)
        : failure;
  }

  /** What to put after FROM to read one of the lab's tables. */
  String from(Engine engine, String table) {
    return lake.tableResolver().from(engine, table);
  }

  /** From now on steps can compare the lake with the solution's. */
  public void markBy(@Nullable SubmissionJudge comparison) {
    marking = comparison;
  }

  /** What a student should know of a check that has held, or empty text. */
  public String note() {
    return note;
  }

  void note(String text) {
    note = text.isEmpty() ? note : text;
  }

  SubmissionJudge marking() {
    if (marking == null) {
      throw new NotCheckableException(
          "Only code that lakelab has run can be compared with the solution");
    }
    return marking;
  }

  Timeline timeline(String table) {
    return timelines.of(table);
  }

  void suspect(Optional<Diagnosis> noticed) {
    suspicion = noticed.orElse(null);
  }

  void resultIs(Supplier<Answer> lazy) {
    result = Suppliers.memoize(lazy::get);
  }

  void select(Change selected) {
    selectAmong(List.of(selected));
  }

  /** Selects the first of several changes that fit alike. */
  void selectAmong(List<Change> fitting) {
    change = fitting.get(0);
    others = fitting.subList(1, fitting.size());
  }

  /** The changes that fitted as well as the selected one. */
  List<Change> otherChanges() {
    return others;
  }

  /** Selects what has been committed since the last look. */
  void selectCommit() {
    change = null;
    others = List.of();
    whyNoChange = "The last statement changed no table: it made no snapshot.";
    for (Snapshots table : lake.tables()) {
      Snapshot head = table.current();
      Long previous =
          head == null ? heads.remove(table.name()) : heads.put(table.name(), head.snapshotId());
      if (head != null && !Objects.equals(previous, head.snapshotId())) {
        change =
            Change.of(
                lake, table, previous == null ? null : table.metadata().snapshot(previous), head);
      }
    }
  }
}
