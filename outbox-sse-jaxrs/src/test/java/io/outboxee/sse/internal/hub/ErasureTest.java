package io.outboxee.sse.internal.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.outboxee.sse.Notice;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What waits for a stalled client does not outlive an erasure. */
class ErasureTest extends HubFixture {

  @Test
  void queuedEventIsDroppedFromMemoryAndEverythingElseArrivesOnce() {
    start();
    Client client = connect(ORDERS);
    client.readOnly(10);
    hub.send(Notice.text("orders", "notice"), "notice");
    publish("orders", 3);
    threads.pass(HEARTBEAT);
    var payload = new WeakReference<>(log.events.get(1).event().payload());
    log.erase(2);
    threads.settle();
    await()
        .until(
            () -> {
              System.gc();
              return payload.get() == null;
            });
    publish("orders", 1);
    client.readAgain();
    threads.settle();
    assertThat(client.data()).containsExactly("notice", "1", "3", "4");
  }

  @Test
  void halfSentEventGoesOnIfItIsStillThere() {
    start();
    Client client = connect(ORDERS);
    client.readOnly(10);
    publish("orders", 3);
    for (int position = 2; position <= 3; position++) {
      log.erase(position);
      hub.send(Notice.text("orders", "notice"), "notice");
      threads.pass(HEARTBEAT);
      client.readOnly(3);
      threads.settle();
    }
    client.readAgain();
    threads.settle();
    assertThat(client.data()).containsExactly("1", "notice", "notice");
    assertThat(client.closed).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20})
  void anyMixOfErasuresAndShortReadsGivesTheOtherEventsOnceInOrder(int seed) {
    var random = new Random(seed);
    start("buffer=4KiB", "heartbeat=1s", "max-age=off");
    log.pageSize = 1 + random.nextInt(30);
    List<String> got = new ArrayList<>();
    Set<String> erased = new HashSet<>();
    Client client = connect(ORDERS);
    for (int i = 0; i < 3000; i++) {
      switch (random.nextInt(12)) {
        case 0 -> commit("orders", random.nextInt(4));
        case 1 -> log.tail();
        case 2, 3 -> client.readOnly(random.nextInt(200));
        case 4 -> threads.pass(Duration.ofMillis(random.nextInt(300)));
        case 5 -> {
          client.stall();
          int next =
              Integer.parseInt(client.source.lastEventId.split("-")[0]) + 1 + random.nextInt(3);
          if (next <= log.events.size()) {
            erased.add("" + next);
            log.erase(next);
            threads.settle();
          }
        }
        default -> threads.step(random);
      }
      if (client.closed) {
        got.addAll(client.data());
        client = reconnect(client);
      }
    }
    client.readAgain();
    tail();
    got.addAll(client.data());
    got.addAll(reconnect(client).data());
    assertThat(erased).hasSizeGreaterThan(20);
    assertThat(got)
        .isEqualTo(
            numbers(1, log.events.size()).stream().filter(n -> !erased.contains(n)).toList());
  }

  @Test
  void halfSentEventThatIsErasedEndsTheStreamWhichResumesWithoutIt() {
    start();
    for (int later = 0; later < 2; later++) {
      Client client = connect(ORDERS);
      client.readOnly(10);
      int erased = (int) log.commit("orders", null, Map.of(), "secret").position();
      publish("orders", later);
      log.erase(erased);
      threads.settle();
      client.readAgain();
      threads.settle();
      assertThat(client.data()).isEmpty();
      assertThat(client.closed).isTrue();
      assertThat(reconnect(client).data()).isEqualTo(numbers(erased + 1, erased + later));
    }
  }
}
