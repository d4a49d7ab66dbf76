package io.lakelab.sandbox;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.lakelab.protocol.Wire;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The kit's end of a sandbox's way to one loopback port: a Unix socket that is passed in. */
final class PortRelay implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PortRelay.class);
  private static final int MOST_CONNECTIONS = 64;

  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("lakelab-relay-%d").build());
  private final Semaphore connections = new Semaphore(MOST_CONNECTIONS);
  private final ServerSocketChannel listener;
  private final int port;

  PortRelay(Path socket, int port) throws IOException {
    this.port = port;
    this.listener =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(socket));
    threads.execute(this::accept);
  }

  /** Interrupting a thread closes the channel that it waits on. */
  @Override
  public void close() throws IOException {
    threads.shutdownNow();
    listener.close();
  }

  private void accept() {
    try {
      while (true) {
        connections.acquire();
        SocketChannel inside = listener.accept();
        threads.execute(() -> serve(inside));
      }
    } catch (IOException | InterruptedException | RejectedExecutionException e) {
      LOG.debug("The relay to port {} has ended", port, e);
    }
  }

  private void serve(SocketChannel inside) {
    try (inside;
        SocketChannel server = SocketChannel.open(new InetSocketAddress(Wire.LOOPBACK, port))) {
      server.setOption(StandardSocketOptions.TCP_NODELAY, true);
      threads.execute(() -> copy(inside, server));
      copy(server, inside);
    } catch (IOException | RejectedExecutionException e) {
      LOG.debug("A connection to port {} has ended", port, e);
    } finally {
      connections.release();
    }
  }

  private static void copy(SocketChannel source, SocketChannel target) {
    ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    try {
      while (source.read(buffer.clear()) >= 0) {
        target.write(buffer.flip());
      }
      target.shutdownOutput();
    } catch (IOException e) {
      LOG.debug("One direction of a connection has ended", e);
    }
  }
}
