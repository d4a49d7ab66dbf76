package io.lakelab.timeline;

import com.google.common.base.Suppliers;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Snapshots;
import io.lakelab.history.AskedChanges;
import io.lakelab.history.Condition;
import io.lakelab.history.Reading;
import io.lakelab.history.TableHistory;
import io.lakelab.history.TableState;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import io.lakelab.table.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table's snapshots as a history of rows, and the changes that one reading of it selects. */
public final class Timeline {
  private final Lineage lineage;
  private final TableHistory history;
  private final Map<String, Condition> conditions = new HashMap<>();
  private Reading reading;

  Timeline(Lake lake, Snapshots table, Optional<AskedChanges<String>> asked) {
    this.lineage = new Lineage(lake, table);
    List<TableState> states = lineage.states();
    if (states.stream().allMatch(state -> state.rows().isEmpty())) {
      throw LakelabException.unmet("%s has never held a row".formatted(table.table()));
    }
    this.history = new TableHistory(states, asked.map(work -> work.map(this::lenient)));

    this.reading = history.first();
  }

  public TableHistory history() {
    return history;
  }

  public Reading reading() {
    return reading;
  }

  /** From now on changes are selected from this reading. */
  public void read(Reading chosen) {
    reading = chosen;
  }

  public Change ingest() {
    return lineage.change(reading.ingest());
  }

  public Optional<Change> sinceLoad() {
    return reading.sinceLoad().map(lineage::change);
  }

  /** The update of one column or, for null, of any. */
  public Optional<Change> update(@Nullable String column) {
    return reading.update(column == null ? null : lineage.lastName(column)).map(lineage::change);
  }

  public List<Change> inserts(String condition) {
    return reading.inserts(condition(condition)).stream().map(lineage::change).toList();
  }

  public Optional<Change> delete(String condition) {
    return reading.delete(condition(condition)).map(lineage::change);
  }

  public Rows lostRows() {
    return reading.lostRows();
  }

  private Condition condition(String text) {
    return conditions.computeIfAbsent(text, key -> new Condition(text, lineage.meeting(text)::get));
  }

  /** A condition on a column that the table lacks fails its own check, and no other. */
  private Condition lenient(String text) {
    Supplier<Condition> tried = Suppliers.memoize(() -> conditionOrNone(text));
    return new Condition(text, state -> tried.get().rowsIn().apply(state));
  }

  private Condition conditionOrNone(String text) {
    try {
      return condition(text);
    } catch (EngineError error) {
      if (error.failure().owner() != Owner.LAB) {
        throw error;
      }
      return new Condition(text, state -> new Rows(List.of()));
    }
  }
}
