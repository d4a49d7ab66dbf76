package io.lakelab.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.lakelab.environment.LakeSeeder;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.lab.Lab;
import io.lakelab.page.Cell;
import io.lakelab.process.Workspace;
import io.lakelab.protocol.Wire;
import io.lakelab.sandbox.Sandbox;
import io.lakelab.sandbox.SandboxSession;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Real code in the real sandbox, against files and listeners that the test makes. */
class SandboxTest {
  @TempDir static Path folder;
  private static Workspace workspace;
  private static ProgramRuntime programs;
  private static Tenant tenant;

  @BeforeAll
  static void start() {
    Tools.require("bwrap");
    workspace = Tools.workspace(folder.resolve("logs"));
    programs = new ProgramRuntime(Lab.blank(), workspace, Sandbox.strict(workspace, List.of()));
    tenant =
        workspace.own(
            new EmbeddedEnvironment(workspace)
                .tenant(Lab.blank(), folder.resolve("lake"), Tenant.Terms.PLAIN));
    LakeSeeder.load(tenant, Lab.blank());
  }

  @AfterAll
  static void stop() {
    if (workspace != null) {
      workspace.close();
    }
  }

  @Test
  void codeReachesItsOwnLakeAndNothingElse() throws IOException {
    Path secret = Folders.write(folder.resolve("rubric.txt"), "the answers");
    try (Interpreter python = interpreter();
        ServerSocket listener = new ServerSocket(0, 1, Wire.LOOPBACK)) {
      assertThat(
              run(
                      python,
                      "spark.range(3).writeTo('default.t').create();"
                          + " print(spark.table('default.t').count())")
                  .output())
          .isEqualTo("3\n");
      assertThat(errorOf(python, "open('%s').read()".formatted(secret)))
          .contains("FileNotFoundError");
      assertThat(
              errorOf(
                  python,
                  "import socket; socket.create_connection(('127.0.0.1', %d), 2)"
                      .formatted(listener.getLocalPort())))
          .contains("ConnectionRefusedError");
      assertThat(
              errorOf(
                  python, "spark.read.text('s3a://%s/').count()".formatted(tenant.sharedBucket())))
          .contains("AccessDenied");
      assertThat(errorOf(python, "open('/note', 'w')")).contains("Read-only file system");
      assertThat(
              errorOf(
                  python, "f = open('big', 'wb')\nfor _ in range(600): f.write(bytes(1 << 20))"))
          .contains("No space left");
    }
  }

  @Test
  void aMissingModuleCountsAsBlockedEvenIfItIsCaught() {
    try (Interpreter python = interpreter()) {
      assertThat(
              run(python, "try: import not_here\nexcept ImportError: print('never mind')")
                  .blocked())
          .containsExactly("the Python module not_here");
    }
  }

  @Test
  void aFolderInsideOneThatIsLetInCanBeHidden() throws Exception {
    Path hidden = Folders.write(folder.resolve("shown/solutions/answer.txt"), "42").getParent();
    Folders.write(folder.resolve("shown/notes.txt"), "hello");
    try (SandboxSession sandboxSession =
        Sandbox.strict(workspace, List.of(hidden))
            .sandboxSession(new Sandbox.Reach(List.of(hidden.getParent()), List.of(), Set.of()))) {
      assertThat(
              Tools.run(
                  sandboxSession.command(
                      List.of(
                          "/bin/sh",
                          "-c",
                          "find \"$0\" -type f; env",
                          hidden.getParent().toString()),
                      Map.of())))
          .contains("notes.txt")
          .doesNotContain("answer.txt", "LC_ALL");
    }
  }

  static Stream<Arguments> excesses() {
    return Stream.of(
        arguments(
            "import signal, time; signal.signal(signal.SIGALRM, signal.SIG_IGN); time.sleep(600)",
            "It ran out of time"),
        arguments(
            "import subprocess, time\n"
                + "for _ in range(80): subprocess.Popen(['sleep', '20'])\n"
                + "time.sleep(20)",
            "more than 64 processes"),
        arguments(
            "import time\nheld = [b'x' * (100 << 20) for _ in range(33)]\ntime.sleep(20)",
            "more than 3 GB of memory"),
        arguments("import os; os._exit(1)", "Python ended abruptly"));
  }

  @ParameterizedTest
  @MethodSource("excesses")
  void anExcessEndsTheInterpreter(String code, String reason) {
    try (Interpreter python = interpreter()) {
      assertThat(
              python
                  .run(
                      Cell.script(code, "App.py"),
                      Duration.ofSeconds(reason.contains("time") ? 2 : 30))
                  .stop()
                  .reason())
          .contains(reason);
    }
  }

  @Test
  void outputIsCappedAndASwallowedErrorKeepsItsLine() {
    try (Interpreter python = interpreter()) {
      assertThat(run(python, "for _ in range(100): print('x' * 100_000)").output())
          .hasSize(1 << 18);
      CellOutcome outcome =
          run(
              python,
              "def quietly(sql):\n"
                  + "    try: spark.sql(sql)\n"
                  + "    except Exception: pass\n\n"
                  + "quietly('SELEC 1')\n");
      assertThat(outcome.errors())
          .singleElement()
          .satisfies(
              error ->
                  assertThat(List.of(error.line(), error.code(), error.swallowed()))
                      .isEqualTo(List.of(5, "quietly('SELEC 1')", true)));
    }
  }

  private static Interpreter interpreter() {
    return programs.start(tenant, new Program(List.of(), Map.of()), ProgramRuntime.Author.STUDENT);
  }

  private static CellOutcome run(Interpreter python, String code) {
    return python.run(Cell.script(code, "App" + code.length() + ".py"), Duration.ofMinutes(1));
  }

  private static String errorOf(Interpreter python, String code) {
    return String.join("\n", run(python, code).error().orElseThrow().failure().evidence());
  }
}
