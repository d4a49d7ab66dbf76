package io.lakelab.solution;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.engine.Commit;
import io.lakelab.engine.Engine;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Role;
import io.lakelab.page.Cell;
import io.lakelab.program.Output;
import io.lakelab.result.Secrets;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageClient;
import io.lakelab.trace.CodeRunner;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/** A run of the solution in which a student's tables can be put in the place of its own. */
final class Replay implements AutoCloseable {
  private final CodeRunner.Run run;
  private final StorageClient storage;

  Replay(CodeRunner.Run run, Duration patience) {
    this.run = run;
    this.storage = new StorageClient(run.tenant().account(Role.LEARNER).storage(), patience);
  }

  /** What a task left and answered, unless it failed. */
  record Result(List<SolutionResults.Change> changes, List<Output.Answer> answers) {}

  /** Runs cells for the sake of what later ones need. */
  void pass(List<Cell> cells) {
    cells.forEach(run::run);
  }

  Optional<Result> run(int task, List<Cell> cells) {
    Map<String, Commit> before = run.traced().tables();
    List<Output.Answer> answers = run.traced().trace().answers();
    int earlier = answers.size();
    boolean failed =
        cells.stream()
                .map(run::run)
                .filter(outcome -> outcome.error().isPresent() || outcome.stop() != null)
                .count()
            > 0;
    return failed
        ? Optional.empty()
        : Optional.of(
            new Result(
                SolutionResults.changes(task, before, run.traced()),
                List.copyOf(answers.subList(earlier, answers.size()))));
  }

  /** Every table as it is now. */
  Map<String, TableMetadata> tables() {
    return ImmutableMap.copyOf(Maps.transformValues(run.traced().tables(), run.traced()::metadata));
  }

  void restore(Map<String, TableMetadata> earlier) {
    tables()
        .forEach(
            (name, now) -> {
              if (!now.equals(earlier.get(name))) {
                sql("DROP TABLE " + full(name));
              }
            });
    Maps.difference(earlier, tables()).entriesOnlyOnLeft().forEach(this::register);
  }

  /** Puts a student's function, as their interpreter pickled it, in the place of the solution's. */
  boolean define(String name, String pickled) {
    return python("define", name, pickled);
  }

  /**
   * Puts a table in the place of another, with some of its columns named anew.
   *
   * @param carried variables and temp views, of which those that hold the old table's rows get the
   *     new one's
   */
  void place(String name, TableMetadata table, Map<String, String> newNames, List<String> carried) {
    if (!carried.isEmpty()) {
      python("find", full(name), carried);
    }
    sql("DROP TABLE IF EXISTS " + full(name));
    register(name, table);
    newNames.forEach(
        (old, wanted) ->
            sql(
                "ALTER TABLE %s RENAME COLUMN %s TO %s"
                    .formatted(full(name), Engine.SPARK.quoted(old), Engine.SPARK.quoted(wanted))));
    if (!carried.isEmpty()) {
      python("replace", full(name));
    }
  }

  @Override
  public void close() {
    storage.close();
  }

  /**
   * The lake has the student's files under the paths that they had, so a table needs only its
   * metadata.
   */
  private void register(String name, TableMetadata table) {
    Location file =
        run.traced()
            .lake()
            .folder()
            .resolve(LakeNames.MARK + "copies/" + Secrets.randomHex(8) + ".metadata.json");
    storage.write(file, TableMetadataParser.toJson(table));
    sql("CALL %s.system.register_table('%s', '%s')".formatted(catalog(), full(name), file));
  }

  @CanIgnoreReturnValue
  private boolean python(String function, Object... arguments) {
    String code =
        "__import__('lakelab_runner.stand_ins').stand_ins.%s(globals(), *%s)"
            .formatted(function, new ObjectMapper().valueToTree(arguments));
    return run.run(new Cell(Cell.Kind.PYTHON, code, "lakelab", 1)).error().isEmpty();
  }

  private void sql(String statement) {
    run.run(new Cell(Cell.Kind.SPARK_SQL, statement, "lakelab", 1));
  }

  private String full(String name) {
    return catalog()
        + "."
        + Splitter.on('.').splitToStream(name).map(Engine.SPARK::identifier).collect(joining("."));
  }

  private String catalog() {
    return Engine.SPARK.identifier(run.tenant().account(Role.LEARNER).catalog().name());
  }
}
