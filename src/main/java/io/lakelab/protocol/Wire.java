package io.lakelab.protocol;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;

/** One end of a loopback connection between the kit and a worker. */
public final class Wire {
  /** The environment variable that tells a worker where the kit listens. */
  public static final String PORT_VARIABLE = "LAKELAB_WORKER_PORT";

  /** The environment variable with the token that a worker sends before any message. */
  public static final String TOKEN_VARIABLE = "LAKELAB_WORKER_TOKEN";

  /**
   * The property, and the fact in a reply to Start, that says whether a JVM uses its class archive.
   */
  public static final String VM_INFO = "java.vm.info";

  /** How many connections a worker opens, and so how many requests it answers at a time. */
  public static final int CONNECTIONS = 3;

  /** IPv4, whatever the JVM prefers, since both ends and every engine must agree on it. */
  @SuppressWarnings("AddressSelection") // A literal names one address.
  public static final InetAddress LOOPBACK = new InetSocketAddress("127.0.0.1", 0).getAddress();

  private static final ObjectInputFilter MESSAGES_ONLY =
      ObjectInputFilter.Config.createFilter("io.lakelab.protocol.*;java.util.*;java.lang.*;!*");

  private final ObjectOutputStream out;
  private final ObjectInputStream in;

  public Wire(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    out = new ObjectOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    out.flush();
    in = new ObjectInputStream(new BufferedInputStream(socket.getInputStream()));
    in.setObjectInputFilter(MESSAGES_ONLY);
  }

  public void send(Serializable message) throws IOException {
    out.writeObject(message);
    out.reset();
    out.flush();
  }

  public <T> T receive(Class<T> type) throws IOException {
    try {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
