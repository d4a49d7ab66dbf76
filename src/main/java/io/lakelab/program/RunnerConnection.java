package io.lakelab.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.Preconditions;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Streams;
import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import io.lakelab.process.Deadline;
import io.lakelab.process.Workspace;
import io.lakelab.sandbox.ResourceLimiter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lines of JSON to and from the Python runner, which is untrusted once it has run a cell. */
final class RunnerConnection implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RunnerConnection.class);
  private static final String REPLY_MARK = "\u001elakelab ";
  private static final long MOST_OUTPUT_BYTES = 64L << 20;
  private static final int LINES_KEPT = 20;

  private final Process process;
  private final ResourceLimiter limiter;
  private final AutoCloseable surroundings;
  private final Workspace workspace;
  private final CountingInputStream counted;
  private final BufferedReader replies;
  private final Queue<String> otherLines = EvictingQueue.create(LINES_KEPT);

  /** What the runner says: its reply to a cell, or on the way there a query for Trino. */
  sealed interface Message {}

  /**
   * The runner's answer to a cell.
   *
   * @param crash the end of the JVM's log, if the JVM has died
   */
  record Reply(
      List<Output> outputs,
      List<Mishap> errors,
      List<String> blocked,
      boolean interrupted,
      @Nullable String crash)
      implements Message {}

  record Query(String sql, int mostRows) implements Message {}

  /** An error as the runner saw it, with its causes outermost first. */
  record Mishap(String file, int line, String engine, List<String> causes, boolean swallowed) {
    Mishap {
      Preconditions.checkArgument(
          file != null
              && engine != null
              && causes != null
              && !causes.isEmpty()
              && !causes.contains(null));
    }
  }

  /** The runner has ended, or has been ended. */
  static final class Ended extends Exception {
    private final CellOutcome.Stop stop;

    private Ended(CellOutcome.Stop stop) {
      super(stop.reason());
      this.stop = stop;
    }

    CellOutcome.Stop stop() {
      return stop;
    }
  }

  RunnerConnection(ProcessBuilder command, AutoCloseable surroundings, Workspace workspace)
      throws IOException {
    this.surroundings = surroundings;
    this.workspace = workspace;
    this.process = command.redirectErrorStream(true).start();
    this.limiter = new ResourceLimiter(process);
    this.counted =
        new CountingInputStream(ByteStreams.limit(process.getInputStream(), MOST_OUTPUT_BYTES));
    this.replies = new BufferedReader(new InputStreamReader(counted, UTF_8));
    workspace.own(this);
  }

  /** Sends a request, unless it is null, and waits for the next message. */
  Message exchange(@Nullable Object request, Duration limit) throws Ended {
    Deadline deadline = new Deadline(limit, limiter::close);
    try (deadline) {
      if (request != null) {
        process
            .getOutputStream()
            .write((RunnerConfig.JSON.writeValueAsString(request) + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
      }
      for (String line = replies.readLine(); line != null; line = replies.readLine()) {
        if (line.startsWith(REPLY_MARK)) {
          return message(line.substring(REPLY_MARK.length()));

        } else if (!line.isBlank()) {
          otherLines.add(Ascii.truncate(line, 300, "..."));
        }
      }
    } catch (IOException e) {
      LOG.debug("The runner's pipes have closed", e);
    }
    limiter.close();
    workspace.holdIfInterrupted();
    String otherwise =
        counted.getCount() >= MOST_OUTPUT_BYTES
            ? "It wrote more than %d MB of output".formatted(MOST_OUTPUT_BYTES >> 20)
            : ("Python ended abruptly\n" + String.join("\n", otherLines)).strip();
    throw new Ended(
        new CellOutcome.Stop(
            deadline.hasPassed(),
            deadline.hasPassed() ? "It ran out of time" : limiter.breach().orElse(otherwise)));
  }

  boolean hasRoomForAnotherRun() {
    return process.isAlive() && counted.getCount() < MOST_OUTPUT_BYTES / 2;
  }

  private static Message message(String line) throws IOException {
    try {
      JsonNode message = RunnerConfig.JSON.readTree(line);
      if (message.has("query")) {
        JsonNode query = message.required("query");
        return new Query(
            query.required("sql").asText(), Math.max(1, query.required("mostRows").asInt()));
      }
      JsonNode reply = message.required("reply");
      return new Reply(
          Streams.stream(reply.required("outputs")).map(OutputJson::read).toList(),
          List.of(RunnerConfig.JSON.treeToValue(reply.required("errors"), Mishap[].class)),
          Streams.stream(reply.required("blocked")).map(JsonNode::asText).toList(),
          reply.required("interrupted").asBoolean(),
          reply.required("crash").textValue());
    } catch (RuntimeException e) {
      throw new IOException("The runner's message is malformed", e);
    }
  }

  @Override
  public void close() {
    workspace.disown(this);
    limiter.close();
    try (surroundings;
        replies) {
      process.getOutputStream().close();
    } catch (Exception e) {
      LOG.debug("Could not close all of a runner's pipes and folders", e);
    }
  }
}
