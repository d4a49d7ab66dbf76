package io.lakelab.testing;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.process.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A Podman service in a network namespace of its own, which leads nowhere. */
public record Podman(Path store) {
  public static final Path SCRIPTS = Lakelab.HOME.resolve("src/test/resources/containers");

  public static Podman in(Workspace workspace) throws IOException {
    Tools.require("podman");
    Tools.requireThat(Tools.isRoot(), "A network namespace for Podman needs root");
    // Podman takes at most 50 characters for the path of its run folder.
    Path store = Files.createTempDirectory(Path.of("/tmp"), "pod");
    workspace.own(() -> Workspace.delete(store));
    return new Podman(store);
  }

  /** The words that go before a command to run it beside the service. */
  public List<String> prefix() {
    return List.of(
        "unshare",
        "--net",
        "--mount",
        "bash",
        SCRIPTS.resolve("with-podman.sh").toString(),
        store.toString());
  }

  /**
   * Runs a command on the machine's own network, to download packages. It must start no container
   * network.
   */
  public void runOnline(Object... command) throws IOException, InterruptedException {
    Tools.run(
        Stream.concat(prefix().stream().filter(word -> !word.equals("--net")), Stream.of(command))
            .toArray());
  }

  @CanIgnoreReturnValue
  public String run(Object... command) throws IOException, InterruptedException {
    return Tools.run(Stream.concat(prefix().stream(), Stream.of(command)).toArray());
  }
}
