package io.lakelab.engine;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.result.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Notes what is asked of the engines, for the report. */
public final class Journal {
  private final List<Statement> statements = new ArrayList<>();

  /** Runs a statement and notes it, also when it fails. */
  @CanIgnoreReturnValue
  public Answer answer(Engine engine, String text, Supplier<Answer> work) {
    Stopwatch watch = Stopwatch.createStarted();
    try {
      Answer answer = work.get();
      Statement statement = Statement.of(engine.label(), text, watch);
      statements.add(
          answer.affected().isPresent()
              ? statement.affecting(answer.affected().getAsLong())
              : statement.returning(answer.rows()));
      return answer;
    } catch (RuntimeException e) {
      add(Statement.of(engine.label(), text, watch));
      throw e;
    }
  }

  public void add(Statement statement) {
    statements.add(statement);
  }

  /** What has been noted since the last call. */
  public List<Statement> drain() {
    List<Statement> noted = List.copyOf(statements);
    statements.clear();
    return noted;
  }
}
