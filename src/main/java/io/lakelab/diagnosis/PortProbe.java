package io.lakelab.diagnosis;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Map;

/** Finds out quickly whether anything listens at an address. */
public final class PortProbe {
  private static final Map<String, Integer> USUAL_PORTS =
      Map.of("https", 443, "thrift", 9083, "sc", 15002);

  private PortProbe() {}

  /** The URL's port, or the usual one of its scheme. */
  public static int portOf(URI url) {
    return url.getPort() < 0 ? USUAL_PORTS.getOrDefault(url.getScheme(), 80) : url.getPort();
  }

  /** Fails unless the URL takes a connection in time. */
  public static void require(String part, URI url, Duration limit) {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(url.getHost(), portOf(url)), (int) limit.toMillis());

    } catch (IOException e) {
      throw EngineError.unavailable("%s at %s".formatted(part, url.getAuthority()), e);
    }
  }
}
