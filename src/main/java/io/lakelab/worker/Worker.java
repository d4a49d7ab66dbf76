package io.lakelab.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.lakelab.protocol.Reply;
import io.lakelab.protocol.Request;
import io.lakelab.protocol.Wire;
import java.io.IOException;
import java.net.Socket;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * The main loop of a child process: it answers requests on each of its connections, and dies with
 * the kit.
 */
abstract class Worker {

  /** Carries out a request, sending any rows on the wire, and returns the facts of the reply. */
  abstract Map<String, String> handle(Request request, Wire wire) throws Exception;

  /** Whether the engine has shut itself down, so that only a new process can answer. */
  boolean hasStopped() {
    return false;
  }

  final void serve() throws IOException, InterruptedException {
    for (int i = 0; i < Wire.CONNECTIONS; i++) {
      Socket socket =
          new Socket(
              Wire.LOOPBACK, Integer.parseInt(requireNonNull(System.getenv(Wire.PORT_VARIABLE))));
      socket
          .getOutputStream()
          .write(requireNonNull(System.getenv(Wire.TOKEN_VARIABLE)).getBytes(UTF_8));
      Wire wire = new Wire(socket);
      ExecutorService answerer = Executors.newSingleThreadExecutor();
      // A thread of its own notices the kit's death even while a request hangs.
      new Thread(() -> receiveUntilClosed(wire, answerer), "lakelab-requests").start();
    }
    // spark-submit may stop the context when the main method returns.
    Thread.currentThread().join();
  }

  /** Without a reply the kit would wait for its time limit, so the process ends instead. */
  private void reply(Request request, Wire wire) {
    try {
      wire.send(answer(request, wire));
    } catch (IOException | Error e) {
      System.err.println(e);
      Runtime.getRuntime().halt(1);
    }
  }

  private Reply answer(Request request, Wire wire) {
    try {
      Map<String, String> facts = new LinkedHashMap<>(handle(request, wire));
      if (request instanceof Request.Start) {
        facts.put(Wire.VM_INFO, System.getProperty(Wire.VM_INFO, ""));
      }
      return new Reply.Done(facts);
    } catch (Exception
        | LinkageError
        | AssertionError
        | ServiceConfigurationError
        | StackOverflowError e) {
      e.printStackTrace();
      if (hasStopped()) {
        Runtime.getRuntime().halt(1);
      }
      return Reply.Failed.of(e);
    }
  }

  private void receiveUntilClosed(Wire wire, Executor answerer) {
    try {
      while (true) {
        Request request = wire.receive(Request.class);
        answerer.execute(() -> reply(request, wire));
      }
    } catch (IOException e) {
      Runtime.getRuntime().halt(0);
    }
  }
}
