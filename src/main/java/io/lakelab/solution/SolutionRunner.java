package io.lakelab.solution;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.lab.Fixtures;
import io.lakelab.lab.Lab;
import io.lakelab.process.Workspace;
import io.lakelab.program.Program;
import io.lakelab.program.ProgramRuntime;
import io.lakelab.trace.CodeRunner;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Runs the lab's own code, on lakes that last only as long as they are looked at. */
public record SolutionRunner(CodeRunner runner, Workspace workspace) implements AutoCloseable {
  public static SolutionRunner of(
      Lab lab,
      EmbeddedEnvironment environment,
      ProgramRuntime programs,
      ProgramRuntime.Author author,
      Workspace workspace) {
    Function<Path, Tenant> tenants =
        folder -> environment.tenant(lab, folder, Tenant.Terms.forCode(lab, Long.MAX_VALUE));
    return new SolutionRunner(new CodeRunner(lab, tenants, programs, author), workspace);
  }

  /**
   * Does some work with a run, and deletes its lake.
   *
   * @param earlier a lake whose files, but not its tables, the new one has as well
   */
  @CanIgnoreReturnValue
  <T> T run(
      Program program, Fixtures data, @Nullable Path earlier, Function<CodeRunner.Run, T> work) {
    Path folder = workspace.newScratch("lake");
    if (earlier != null) {
      Path bucket = Tenant.pathOf("");
      Uncheck.run(
          () ->
              FileUtils.copyDirectory(
                  earlier.resolve(bucket).toFile(), folder.resolve(bucket).toFile()));
    }
    try (CodeRunner.Run run = runner.start(program, data, folder)) {
      return work.apply(run);
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  @Override
  public void close() {
    runner.close();
  }
}
