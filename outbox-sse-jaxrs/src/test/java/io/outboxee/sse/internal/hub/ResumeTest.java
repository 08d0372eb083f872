package io.outboxee.sse.internal.hub;

import static io.outboxee.sse.StreamEvent.RESET;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.spi.Mark;
import io.outboxee.sse.StreamRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResumeTest extends HubFixture {

  @Test
  void newClientStartsAtTheEndAndLearnsItsPositionAtOnce() {
    start("reconnect-delay=3s");
    publish("orders", 2);
    Client client = connect(ORDERS);
    assertThat(client.source.lastEventId).isEqualTo(StreamId.of(log.end()));
    assertThat(client.source.retry).isEqualTo(3000);
    publish("orders", 1);
    assertThat(client.data()).containsExactly("3");
    assertThat(log.reads).isZero();
  }

  @Test
  void resumesFromFarBehindAndGoesLive() {
    start();
    publish("orders", 3500);
    Client client = resume(log.markAt(10));
    publish("orders", 5);
    assertThat(client.data()).isEqualTo(numbers(11, 3505));
  }

  @Test
  void topicsShareAConnectionInTheOrderOfTheLog() {
    start();
    Client live = connect(StreamRequest.of("a", "b"));
    List.of("a", "c", "b", "a").forEach(topic -> commit(topic, 1));
    tail();
    Client late = connect(StreamRequest.of("a", "b").after(StreamId.of(Mark.START)));
    assertThat(live.data()).containsExactly("1", "3", "4").isEqualTo(late.data());
  }

  @Test
  void clientFromANodeThatIsAheadIsNotInTheFuture() {
    start();
    commit("orders", 5);
    Client client = resume(log.end());
    threads.pass(HEARTBEAT);
    assertThat(client.source.lastEventId).isEqualTo(StreamId.of(log.markAt(5)));
    publish("orders", 2);
    assertThat(client.data()).containsExactly("6", "7");
  }

  @Test
  void heartbeatsLetAQuietTopicResumeAfterAPurge() {
    start();
    Client client = connect(ORDERS);
    publish("other", 50);
    threads.pass(HEARTBEAT);
    log.floor = 50;
    client.subscriber.close();
    publish("orders", 1);
    assertThat(reconnect(client).data()).containsExactly("51");
  }

  @Test
  void listenerOfAQuietTopicLosesNothingToABurstAfterAPurge() {
    start("buffer=4KiB");
    List<String> heard = new ArrayList<>();
    hub.listen(ORDERS, Permit.PUBLIC, event -> heard.add(event.data()));
    publish("other", 50);
    threads.pass(HEARTBEAT);
    log.floor = 50;
    publish("orders", 100);
    assertThat(heard).isEqualTo(numbers(51, 150));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0-0", "99-1", "3-1", "5-1", "x", "-1-0", "1-zz", "1-1\nid: 2", "1~"})
  void purgedFutureForeignOrMalformedIdIsReset(String id) {
    start();
    publish("orders", 5);
    log.floor = 2;
    Client client = connect(ORDERS.after(id));
    assertThat(client.source.lastEventId).isEqualTo(StreamId.of(log.end()));
    publish("orders", 1);
    assertThat(client.types()).containsExactly(RESET, "test.event");
    assertThat(client.data()).last().isEqualTo("6");
  }

  @Test
  void restoreResetsOnlyClientsThatHadWhatWasLost() {
    start();
    Client quiet = connect(StreamRequest.of("quiet"));
    Client busy = connect(ORDERS);
    publish("orders", 5);
    log.restoreTo(2);
    publish("quiet", 6);
    publish("orders", 1);
    assertThat(quiet.data()).isEqualTo(numbers(3, 8));
    assertThat(busy.types().subList(5, 7)).containsExactly(RESET, "test.event");
    assertThat(busy.data()).hasSize(7).last().isEqualTo("9");
  }

  @Test
  void waitsWithoutAResetWhileTheDatabaseIsAway() {
    commit("orders", 3);
    log.away = true;
    start();
    Client resumed = resume(log.markAt(1));
    log.comeBack();
    log.away = true;
    threads.settle();
    threads.pass(Duration.ofMinutes(1));
    assertThat(resumed.data()).isEmpty();
    assertThat(log.reads).isBetween(2, 62);
    log.away = false;
    threads.pass(Duration.ofSeconds(1));
    publish("orders", 1);
    assertThat(resumed.data()).isEqualTo(numbers(2, 4));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void newClientThatCameBeforeTheLogWasSeenIsResetIfItMayHaveMissedAnEvent(int events) {
    log.away = true;
    start();
    Client fresh = connect(ORDERS);
    commit("orders", events);
    log.comeBack();
    threads.settle();
    assertThat(fresh.source.lastEventId).isEqualTo(StreamId.of(log.end()));
    publish("orders", 1);
    assertThat(fresh.types())
        .isEqualTo(events == 0 ? List.of("test.event") : List.of(RESET, "test.event"));
    assertThat(fresh.data()).last().isEqualTo("" + (events + 1));
  }

  @Test
  void clientsThatComeBackTogetherShareReadsAndFrames() {
    start();
    publish("orders", 300);
    log.pageSize = 100;
    List<Client> clients = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      clients.add(new Client());
      clients.get(i).keepFrames();
      hub.connect(
          ORDERS.after(StreamId.of(log.markAt(299 - i % 300))), Permit.PUBLIC, clients.get(i));
    }
    threads.settle();
    Set<byte[]> frames = new HashSet<>();
    for (int i = 0; i < 600; i++) {
      assertThat(clients.get(i).data()).isEqualTo(numbers(300 - i % 300, 300));
      frames.addAll(clients.get(i).frames);
    }
    assertThat(log.reads).isLessThanOrEqualTo(4);
    assertThat(frames).hasSizeLessThanOrEqualTo(302);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20})
  void anyMixOfStallsReconnectsAndLagGivesEachEventOnceInOrder(int seed) {
    var random = new Random(seed);
    start("buffer=4KiB", "heartbeat=1s", "max-age=off");
    log.pageSize = 1 + random.nextInt(30);
    List<String> got = new ArrayList<>();
    Client client = connect(ORDERS);
    for (int i = 0; i < 5000; i++) {
      switch (random.nextInt(30)) {
        case 0, 1 -> commit(random.nextBoolean() ? "orders" : "other", random.nextInt(15));
        case 2, 3 -> log.tail();
        case 4 -> client.stall();
        case 5, 6 -> client.readAgain();
        case 7 -> threads.pass(Duration.ofMillis(random.nextInt(700)));
        case 8 -> log.away = random.nextInt(5) == 0;
        case 9 -> {
          if (!client.source.lastEventId.isEmpty()) {
            got.addAll(client.data());
            client.subscriber.close();
            String id = client.source.lastEventId;
            client = new Client();
            hub.connect(ORDERS.after(id), Permit.PUBLIC, client);
          }
        }
        default -> threads.step(random);
      }
    }
    log.away = false;
    client.readAgain();
    tail();
    threads.pass(Duration.ofSeconds(1));
    got.addAll(client.data());
    assertThat(got)
        .isEqualTo(
            log.events.stream()
                .filter(logged -> logged.event().topic().equals("orders"))
                .map(logged -> logged.event().json())
                .toList());
  }
}
