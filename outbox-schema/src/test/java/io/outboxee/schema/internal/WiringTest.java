package io.outboxee.schema.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.outboxee.Envelope;
import io.outboxee.Schemas.Version;
import io.outboxee.spi.Settings;
import io.outboxee.spi.store.SchemaStore;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class WiringTest {

  private final List<Version> stored = new CopyOnWriteArrayList<>();
  private final Set<Thread> readers = ConcurrentHashMap.newKeySet();
  private final Wiring wiring = new Wiring();

  private void publish() {
    wiring.validate(Envelope.of("event").topic("orders"), "placed", "{}");
  }

  @Test
  void anotherNodesChangeArrivesWithoutAPublisherReadingTheStore() {
    wiring.store =
        (SchemaStore)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {SchemaStore.class},
                (self, method, arguments) -> {
                  readers.add(Thread.currentThread());
                  return List.copyOf(stored);
                });
    wiring.configure(Settings.of(Map.of()));
    publish();
    readers.clear();
    wiring.start(null, Thread::new, Runnable::run);
    try {
      await().until(() -> !readers.isEmpty());
      stored.add(new Version("orders", "placed", 1, "false", Instant.EPOCH));
      await()
          .atMost(Duration.ofMinutes(1))
          .pollInSameThread()
          .untilAsserted(() -> assertThatThrownBy(this::publish).hasMessageContaining("version 1"));
    } finally {
      wiring.stop();
    }
    assertThat(readers).hasSize(1).doesNotContain(Thread.currentThread());
    await().until(() -> readers.stream().noneMatch(Thread::isAlive));
  }
}
