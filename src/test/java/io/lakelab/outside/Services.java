package io.lakelab.outside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.diagnosis.PortProbe;
import io.lakelab.environment.LocalSpark;
import io.lakelab.process.ChildProcess;
import io.lakelab.process.Workspace;
import io.lakelab.protocol.Wire;
import io.lakelab.result.Secrets;
import io.lakelab.toolchain.Jars;
import io.lakelab.toolchain.Jdk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Starts servers that the kit did not write, on free ports, and stops them with the workspace. */
public final class Services {
  private Services() {}

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, Wire.LOOPBACK)) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static URI local(String scheme, int port) {
    return URI.create(scheme + "://127.0.0.1:" + port);
  }

  public static ProcessBuilder java(
      Workspace workspace, int jdk, List<String> flags, List<Path> jars, String... main) {
    List<String> command =
        new ArrayList<>(List.of(Jdk.find(jdk, "The test", workspace).java().toString()));
    command.addAll(flags);
    command.addAll(List.of(main));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(workspace.scratch("service-" + Secrets.randomHex(4)).toFile());
    builder.environment().putAll(LocalSpark.LOOPBACK);
    builder
        .environment()
        .putAll(Map.of("CLASSPATH", Jars.classPath(jars), "AWS_EC2_METADATA_DISABLED", "true"));
    return builder;
  }

  /** Starts a server, and waits until its port takes connections. */
  @CanIgnoreReturnValue
  public static ChildProcess start(
      Workspace workspace, String name, ProcessBuilder command, int port) {
    ChildProcess child = workspace.own(new ChildProcess(command, workspace.log(name)));
    awaitReady(
        child,
        () -> {
          PortProbe.require(name, local("tcp", port), Duration.ofSeconds(1));
          return true;
        });
    return child;
  }

  public static void awaitReady(ChildProcess child, Callable<Boolean> ready) {
    await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(50))
        .ignoreExceptions()
        .until(() -> !child.isAlive() || ready.call());
    assertThat(child.isAlive()).as(() -> String.join("\n", child.lastLines())).isTrue();
  }
}
