package io.outboxee.sse.internal.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ElasticThreadsTest {

  private final List<Thread> started = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Void> stall = new CompletableFuture<>();
  private final AtomicInteger held = new AtomicInteger();
  private final ElasticThreads threads =
      new ElasticThreads(
          task -> {
            var thread = new Thread(task);
            started.add(thread);
            return thread;
          },
          60);

  @AfterEach
  void stopEndsEveryThread() throws InterruptedException {
    stall.complete(null);
    threads.stop();
    await().until(() -> alive() == 0);
  }

  @Test
  void othersDoNotQueueBehindHeldWritersWhoseThreadsReturn() {
    hold(50);
    var other = new CompletableFuture<Void>();
    threads.write(() -> other.complete(null));
    assertThat(other).succeedsWithin(Duration.ofSeconds(30));
    stall.complete(null);
    await().until(() -> alive() <= 9);
  }

  @Test
  void growsNoFurtherThanItsMaximum() {
    hold(100);
    await().until(() -> held.get() == 60);
    var later = new CompletableFuture<Void>();
    threads.after(Duration.ofMillis(50), () -> later.complete(null));
    assertThat(later).succeedsWithin(Duration.ofSeconds(30));
    assertThat(alive()).isEqualTo(61);
  }

  private void hold(int count) {
    for (int i = 0; i < count; i++) {
      threads.write(
          () -> {
            held.incrementAndGet();
            stall.join();
          });
    }
  }

  private long alive() {
    return started.stream().filter(Thread::isAlive).count();
  }
}
