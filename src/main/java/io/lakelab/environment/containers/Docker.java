package io.lakelab.environment.containers;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.PullImageResultCallback;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import com.google.common.base.Strings;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.process.Workspace;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import io.lakelab.toolchain.PinnedVersions;
import java.io.PrintStream;
import java.net.URI;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.utility.DockerImageName;

/** The container engine, with one private network for the run. */
final class Docker {
  private static final long PULL_MINUTES = 15;

  private final Workspace workspace;
  private final Network network;

  Docker(Workspace workspace) {
    if (!DockerClientFactory.instance().isDockerAvailable()) {
      throw LakelabException.unreachable(
          "No container engine answers. Start Docker or Podman (DOCKER_HOST names its socket), or"
              + " leave out --env containers to use the embedded lakehouse.");
    }
    this.workspace = workspace;
    this.network = workspace.own(Network.newNetwork());
  }

  /** The image of a part, from its setting or else pom.xml, pulled if it is not here. */
  DockerImageName image(String part) {
    String variable = "LAKELAB_%s_IMAGE".formatted(part.toUpperCase(Locale.ROOT));
    String name =
        Stream.of(System.getProperty("lakelab." + part + "-image"), System.getenv(variable))
            .filter(value -> !Strings.isNullOrEmpty(value))
            .findFirst()
            .orElse(PinnedVersions.version(part + "-image"));
    try {
      DockerImageName image = DockerImageName.parse(name);
      if (!isHere(name)) {
        // Testcontainers would retry a pull that cannot succeed for two minutes.
        workspace.terminal().line("Pulling " + name);
        if (!DockerClientFactory.instance()
                .client()
                .pullImageCmd(image.getUnversionedPart())
                .withTag(image.getVersionPart())
                .exec(new PullImageResultCallback())
                .awaitCompletion(PULL_MINUTES, TimeUnit.MINUTES)
            || !isHere(name)) {
          throw new IllegalStateException("the pull did not complete");
        }
      }
      return image;
    } catch (InterruptedException | RuntimeException e) {
      throw LakelabException.unreachable(
          "The image %s is not here and could not be pulled (%s). Pull it, or name another in %s."
              .formatted(name, Strings.nullToEmpty(e.getMessage()).strip(), variable));
    }
  }

  /** Starts a container under a name on the network, with its log beside the report. */
  <T extends GenericContainer<?>> T start(String name, T container) {
    PrintStream log = workspace.own(workspace.openLog(name));
    container
        .withNetwork(network)
        .withNetworkAliases(name)
        .withLogConsumer(frame -> log.print(Secrets.mask(frame.getUtf8String())));
    if (DockerClientFactory.instance().dockerHostIpAddress().matches("localhost|127\\..*")) {
      // Testcontainers would publish the ports on every interface.
      container.withCreateContainerCmdModifier(
          command ->
              requireNonNull(command.getHostConfig())
                  .withPortBindings(
                      Stream.of(requireNonNull(command.getExposedPorts()))
                          .map(port -> new PortBinding(Ports.Binding.bindIp("127.0.0.1"), port))
                          .toList()));
    }
    try {
      workspace.own(container).start();
      return container;
    } catch (RuntimeException e) {
      throw EngineError.unavailable(
          "The container %s (see %s)".formatted(name, workspace.log(name)), e);
    }
  }

  /** Where the kit and Spark reach a container's port, which is not where the containers do. */
  static URI outside(GenericContainer<?> container, URI inside) {
    return URI.create(
        "http://%s:%d"
            .formatted(
                container.getHost().replace("localhost", "127.0.0.1"),
                container.getMappedPort(inside.getPort())));
  }

  private static boolean isHere(String image) {
    try {
      DockerClientFactory.instance().client().inspectImageCmd(image).exec();
      return true;
    } catch (NotFoundException e) {
      return false;
    }
  }
}
