package io.lakelab.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("quick")
class StorageKeyGateTest {
  private static final Map<String, String> LEARNER = Map.of("fs.s3a.access.key", "learner");
  private static final Map<String, String> CLASSMATE = Map.of("fs.s3a.access.key", "classmate");

  private final StorageKeyGate gate = new StorageKeyGate(Duration.ZERO);
  private final List<String> entered = new CopyOnWriteArrayList<>();
  private final CountDownLatch finish = new CountDownLatch(1);

  @Test
  void theSameKeysGoInTogetherButOvertakeNobody() throws InterruptedException {
    List<Thread> requests =
        List.of(
            request("first", LEARNER),
            request("second", LEARNER),
            request("other", CLASSMATE),
            request("last", LEARNER));
    assertThat(entered).containsExactly("first", "second");
    int waitsBefore = gate.longWaits();

    finish.countDown();
    for (Thread request : requests) {
      request.join(60_000);
    }

    assertThat(entered).containsExactly("first", "second", "other", "last");
    assertThat(gate.longWaits()).isEqualTo(waitsBefore + 2);
  }

  /** Starts a request, and returns once it is either inside or waiting for its turn. */
  private Thread request(String name, Map<String, String> keys) {
    Thread thread =
        new Thread(
            () ->
                gate.take(
                    keys,
                    () -> {
                      entered.add(name);
                      Uninterruptibles.awaitUninterruptibly(finish);
                      return name;
                    }));
    thread.setDaemon(true);
    thread.start();
    await().until(() -> thread.getState() == Thread.State.WAITING);
    return thread;
  }
}
