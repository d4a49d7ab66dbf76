package io.lakelab.trace;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.engine.Lake;
import io.lakelab.environment.LakeSeeder;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.lab.Fixtures;
import io.lakelab.lab.Lab;
import io.lakelab.page.Cell;
import io.lakelab.program.CellOutcome;
import io.lakelab.program.Interpreter;
import io.lakelab.program.Program;
import io.lakelab.program.ProgramRuntime;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs one author's programs, one after another in the same JVM, each on a lake of its own. No two
 * students share one.
 */
public final class CodeRunner implements AutoCloseable {
  private final Lab lab;
  private final Function<Path, Tenant> tenants;
  private final ProgramRuntime programs;
  private final ProgramRuntime.Author author;
  private final Lock turn = new ReentrantLock(true);
  private @Nullable Tenant tenant;
  private @Nullable Interpreter interpreter;

  /** One run, which has the JVM to itself until it is closed. */
  public final class Run implements AutoCloseable {
    private final Tenant lake;
    private final Interpreter python;
    private final TracedLake traced;

    private Run(Tenant lake, Interpreter python) {
      this.lake = lake;
      this.python = python;
      this.traced = new TracedLake(Lake.toLookAt(lake, lab), Trace.begin());
    }

    public TracedLake traced() {
      return traced;
    }

    public Tenant tenant() {
      return lake;
    }

    /** How long the cells have taken so far. */
    public Duration used() {
      return python.used();
    }

    @CanIgnoreReturnValue
    public CellOutcome run(Cell cell, Duration limit) {
      CellOutcome outcome = python.run(cell, limit);
      traced.trace().add(cell, outcome, lake);
      return outcome;
    }

    /** For the lab's own code, whose earlier states are read while it runs. */
    @CanIgnoreReturnValue
    public CellOutcome run(Cell cell) {
      CellOutcome outcome = run(cell, lab.stepTimeout());
      lake.restoreTableFiles();
      return outcome;
    }

    @Override
    public void close() {
      try {
        traced.lake().close();
      } finally {
        turn.unlock();
      }
    }
  }

  public CodeRunner(
      Lab lab,
      Function<Path, Tenant> tenants,
      ProgramRuntime programs,
      ProgramRuntime.Author author) {
    this.lab = lab;
    this.tenants = tenants;
    this.programs = programs;
    this.author = author;
  }

  /** Starts a run on a lake in a folder, which gets the data. */
  public Run start(Program program, Fixtures data, Path folder) {
    turn.lock();
    try {
      if (tenant == null) {
        tenant = tenants.apply(folder);
      } else {
        tenant.moveTo(folder);
      }
      if (interpreter == null || !interpreter.restart(program, data)) {
        Optional.ofNullable(interpreter).ifPresent(Interpreter::close);
        interpreter = programs.start(tenant, program, data, author);
      }
      LakeSeeder.load(tenant, lab.withFixtures(data));
      return new Run(tenant, interpreter);
    } catch (RuntimeException e) {
      turn.unlock();
      throw e;
    }
  }

  @Override
  public void close() {
    Optional.ofNullable(interpreter).ifPresent(Interpreter::close);
    Optional.ofNullable(tenant).ifPresent(Tenant::close);
  }
}
