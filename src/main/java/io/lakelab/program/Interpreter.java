package io.lakelab.program;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Answer;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Role;
import io.lakelab.engine.TrinoSession;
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

  private final Conversation conversation;
  private final Lake lake;
  private final Job job;
  private final List<Cell> cells = new ArrayList<>();
  private boolean ready;
  private Duration used = Duration.ZERO;

  Interpreter(Conversation conversation, Lake lake, Job job) {
    this.conversation = conversation;
    this.lake = lake;
    this.job = job;
  }

  /** How long the cells have taken, without the waits for Python, for Trino and for a turn. */
  public Duration used() {
    return used;
  }

  /** Runs a cell. A fault of the cell is in the outcome, and one of the environment is thrown. */
  public Outcome run(Cell cell, Duration limit) {
    cells.add(cell);
    if (cell.kind() == Cell.Kind.TRINO_SQL) {
      return inTrino(cell, limit);
    }
    awaitStart();
    Stopwatch watch = Stopwatch.createStarted();
    try {
      return outcome(cell, conversation.exchange(cell, limit));
    } catch (Conversation.Ended ended) {
      return Outcome.stopped(ended.stop());
    } finally {
      used = used.plus(watch.elapsed());
    }
  }

  @Override
  public void close() {
    conversation.close();
    lake.close();
  }

  private void awaitStart() {
    try {
      if (!ready) {
        conversation.exchange(null, START_LIMIT);
        ready = true;
      }
    } catch (Conversation.Ended ended) {
      throw EngineError.unavailable(
          "PySpark", Lists.reverse(ended.stop().reason().lines().toList()));
    }
  }

  private Outcome outcome(Cell cell, Conversation.Reply reply) {
    List<String> blocked = new ArrayList<>(reply.blocked());
    List<CodeError> errors = new ArrayList<>();
    for (Conversation.Mishap mishap : reply.errors()) {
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
    return new Outcome(
        reply.output(),
        reply.wholes(),
        errors,
        blocked,
        reply.crash() == null
            ? null
            : new Outcome.Stop(
                false,
                "Spark's JVM ended"
                    + (reply.crash().contains("OutOfMemory") ? ", out of memory" : "")));
  }

  private Outcome inTrino(Cell cell, Duration limit) {
    synchronized (TRINO_TURN) {
      // Asking for the address also points Trino's catalogs at this lake.
      lake.endpoints().trino(Role.LEARNER);
      TrinoSession trino = (TrinoSession) lake.session(Engine.TRINO);
      Stopwatch watch = Stopwatch.createStarted();
      try {
        Answer answer = trino.run(job.renamed(cell.code()), limit, job.rowsShown() + 1);
        return new Outcome(
            Printed.asTrino(cell.code(), answer, job.rowsShown()),
            List.of(),
            List.of(),
            List.of(),
            null);
      } catch (EngineError error) {
        if (error.failure().exit() == Exit.UNREACHABLE) {
          throw error;
        }
        return new Outcome(
            "",
            List.of(),
            List.of(
                new CodeError(
                    cell.file(), cell.line(), cell.lineAt(cell.line()), error.failure(), false)),
            List.of(),
            null);
      } catch (LakelabException timeOut) {
        return Outcome.stopped(new Outcome.Stop(true, "It ran out of time"));
      } finally {
        used = used.plus(watch.elapsed());
        lake.journal().drain();
      }
    }
  }
}
