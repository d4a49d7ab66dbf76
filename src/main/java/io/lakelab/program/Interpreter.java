package io.lakelab.program;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Answer;
import io.lakelab.engine.Engine;
import io.lakelab.engine.JdbcSession;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Role;
import io.lakelab.page.Cell;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One learner's Python with its Spark, and their connection to Trino. */
public final class Interpreter implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  /** Trino's catalog names are global, so programs take turns with them. */
  private static final Object TRINO_TURN = new Object();

  /** An error that the learner's own machine or lake could well have been free of. */
  private static final Pattern NOT_HERE =
      Pattern.compile(
          "PATH_NOT_FOUND[^\n"
              + "]*|UnknownHostException[^\n"
              + "]*|ClassNotFoundException[^\n"
              + "]*|No FileSystem for scheme[^\n"
              + "]*|[^\n"
              + "]*(Network is unreachable|Read-only file system|Connection refused)");

  private final RunnerConnection connection;
  private final Lake lake;
  private final RunnerConfig config;
  private final List<Cell> cells = new ArrayList<>();
  private boolean ready;
  private Duration used = Duration.ZERO;

  Interpreter(RunnerConnection connection, Lake lake, RunnerConfig config) {
    this.connection = connection;
    this.lake = lake;
    this.config = config;
  }

  /** How long the cells have taken, without the waits for Python, for Trino and for a turn. */
  public Duration used() {
    return used;
  }

  /** Runs a cell. A fault of the cell is in the outcome, and one of the environment is thrown. */
  public CellOutcome run(Cell cell, Duration limit) {
    cells.add(cell);
    if (cell.kind() == Cell.Kind.TRINO_SQL) {
      return inTrino(cell, limit);
    }
    awaitStart();
    Stopwatch watch = Stopwatch.createStarted();
    try {
      return outcome(cell, connection.exchange(cell, limit));
    } catch (RunnerConnection.Ended ended) {
      return CellOutcome.stopped(ended.stop());
    } finally {
      used = used.plus(watch.elapsed());
    }
  }

  @Override
  public void close() {
    connection.close();
    lake.close();
  }

  private void awaitStart() {
    try {
      if (!ready) {
        connection.exchange(null, START_LIMIT);
        ready = true;
      }
    } catch (RunnerConnection.Ended ended) {
      throw EngineError.unavailable(
          "PySpark", Lists.reverse(ended.stop().reason().lines().toList()));
    }
  }

  private CellOutcome outcome(Cell cell, RunnerConnection.Reply reply) {
    List<String> blocked = new ArrayList<>(reply.blocked());
    List<CodeError> errors = new ArrayList<>();
    for (RunnerConnection.Mishap mishap : reply.errors()) {
      String file = mishap.line() == 0 ? cell.file() : mishap.file();
      int line = mishap.line() == 0 ? cell.line() : mishap.line();
      String code =
          cells.stream()
              .filter(earlier -> earlier.file().equals(file))
              .map(earlier -> earlier.lineAt(line))
              .filter(text -> !text.isEmpty())
              .findFirst()
              .orElse("");
      errors.add(
          new CodeError(
              file,
              line,
              code,
              EngineError.of(
                      mishap.causes().get(0).matches("(?s)\\w+: .*") ? "Python" : "Spark",
                      mishap.causes())
                  .failure(),
              mishap.swallowed()));
      NOT_HERE
          .matcher(String.join("\n", mishap.causes()))
          .results()
          .limit(1)
          .forEach(match -> blocked.add(match.group().replace("PATH_NOT_FOUND] ", "")));
    }
    return new CellOutcome(
        reply.output(),
        reply.wholes(),
        errors,
        blocked,
        reply.crash() == null
            ? null
            : new CellOutcome.Stop(
                false,
                "Spark's JVM ended"
                    + (reply.crash().contains("OutOfMemory") ? ", out of memory" : "")));
  }

  private CellOutcome inTrino(Cell cell, Duration limit) {
    synchronized (TRINO_TURN) {
      // Asking for the address also points Trino's catalogs at this lake.
      lake.endpoints().trino(Role.LEARNER);
      JdbcSession trino = (JdbcSession) lake.session(Engine.TRINO);
      Stopwatch watch = Stopwatch.createStarted();
      try {
        Answer answer = trino.run(config.renamed(cell.code()), limit, config.rowsShown() + 1);
        return new CellOutcome(
            TrinoCliFormat.asTrino(cell.code(), answer, config.rowsShown()),
            List.of(),
            List.of(),
            List.of(),
            null);
      } catch (EngineError error) {
        if (error.failure().exit() == Exit.UNREACHABLE) {
          throw error;
        }
        return new CellOutcome(
            "",
            List.of(),
            List.of(
                new CodeError(
                    cell.file(), cell.line(), cell.lineAt(cell.line()), error.failure(), false)),
            List.of(),
            null);
      } catch (LakelabException timeOut) {
        return CellOutcome.stopped(new CellOutcome.Stop(true, "It ran out of time"));
      } finally {
        used = used.plus(watch.elapsed());
        lake.journal().drain();
      }
    }
  }
}
