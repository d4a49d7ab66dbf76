package io.lakelab.engine;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;

/** Finds out quickly whether anything listens at an address. */
public final class Ports {
  private Ports() {}

  public static void knock(String host, int port, Duration limit) throws IOException {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(host, port), (int) limit.toMillis());
    }
  }
}
