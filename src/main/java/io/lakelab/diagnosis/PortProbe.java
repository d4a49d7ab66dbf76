package io.lakelab.diagnosis;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;

/** Finds out quickly whether anything listens at an address. */
public final class PortProbe {
  private PortProbe() {}

  /** Fails unless the URL's port, or the usual one, takes a connection in time. */
  public static void require(String part, URI url, int usualPort, Duration limit) {
    try (Socket socket = new Socket()) {
      socket.connect(
          new InetSocketAddress(url.getHost(), url.getPort() < 0 ? usualPort : url.getPort()),
          (int) limit.toMillis());
    } catch (IOException e) {
      throw EngineError.unavailable("%s at %s".formatted(part, url.getAuthority()), e);
    }
  }
}
