package io.lakelab.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.protocol.Reply;
import io.lakelab.protocol.Request;
import io.lakelab.protocol.Wire;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import java.io.EOFException;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker in a child process, and the connections to it. A request that overruns kills it. */
public final class WorkerProcess implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerProcess.class);

  /** Generous, because spark-submit may download packages before the worker's first line. */
  private static final Duration START_LIMIT = Duration.ofMinutes(5);

  private static final int POLL_MILLIS = 100;

  private final String name;
  private final ChildProcess child;
  private final ServerSocket listener;
  private final String token = Secrets.make();
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final Deque<Wire> idle = new ConcurrentLinkedDeque<>();
  private final Semaphore room = new Semaphore(Wire.CONNECTIONS, true);

  /** The worker threw, or died. The causes are what it said, outermost first. */
  public static final class Trouble extends RuntimeException {
    private final List<String> causes;

    private Trouble(List<String> causes) {
      super(causes.get(0));
      this.causes = causes;
    }

    public List<String> causes() {
      return causes;
    }
  }

  public WorkerProcess(String name, ProcessBuilder command, Path log) {
    this.name = name;
    try {
      listener = new ServerSocket(0, 1, Wire.LOOPBACK);
    } catch (IOException e) {
      throw LakelabException.unreachable("Cannot listen on 127.0.0.1: " + e.getMessage());
    }
    command.environment().put(Wire.PORT_VARIABLE, String.valueOf(listener.getLocalPort()));
    command.environment().put(Wire.TOKEN_VARIABLE, token);
    Loopback.exempt(command.environment());
    child = new ChildProcess(command, log);
  }

  /** Starts the engine, and returns what it says of itself. */
  public Map<String, String> start(Map<String, String> settings) {
    return call(new Request.Start(new LinkedHashMap<>(settings)), START_LIMIT, reply -> {});
  }

  /** Sends a request, hands over any rows, and returns the facts of the reply. */
  @CanIgnoreReturnValue
  public Map<String, String> call(Request request, Duration limit, Consumer<Reply> rows) {
    room.acquireUninterruptibly();
    Deadline deadline = new Deadline(limit, child::close);
    Reply reply;
    try (deadline) {
      Wire connection = connection();
      connection.send(request);
      for (reply = connection.receive(Reply.class);
          !(reply instanceof Reply.Done || reply instanceof Reply.Failed);
          reply = connection.receive(Reply.class)) {
        rows.accept(reply);
      }
      idle.push(connection);
    } catch (IOException e) {
      close();
      if (deadline.hasPassed()) {
        throw Deadline.timeOut(name, limit);
      }
      throw new Trouble(
          Stream.concat(
                  Stream.of("The %s process ended unexpectedly".formatted(name)),
                  child.lastLines().stream())
              .toList());
    } catch (RuntimeException e) {
      // The rest of this reply would be mistaken for the next one.
      close();
      throw e;
    } finally {
      room.release();
    }
    if (reply instanceof Reply.Failed failed) {
      throw new Trouble(failed.causes());
    }
    return ((Reply.Done) reply).facts();
  }

  public boolean isAlive() {
    return child.isAlive();
  }

  @Override
  public void close() {
    child.close();
    IOUtils.closeQuietly(listener);
    sockets.forEach(IOUtils::closeQuietly);
  }

  private synchronized Wire connection() throws IOException {
    while (sockets.size() < Wire.CONNECTIONS) {
      if (!child.isAlive()) {
        throw new EOFException();
      }
      listener.setSoTimeout(POLL_MILLIS);
      try {
        admit(listener.accept());
      } catch (SocketTimeoutException e) {
        LOG.trace("{} has not connected yet", name, e);
      }
    }
    listener.close();
    return Optional.ofNullable(idle.poll()).orElseThrow(EOFException::new);
  }

  private void admit(Socket caller) throws IOException {
    caller.setSoTimeout(50 * POLL_MILLIS);
    byte[] expected = token.getBytes(UTF_8);
    if (MessageDigest.isEqual(expected, caller.getInputStream().readNBytes(expected.length))) {
      caller.setSoTimeout(0);
      sockets.add(caller);
      idle.add(new Wire(caller));
    } else {
      caller.close();
    }
  }
}
