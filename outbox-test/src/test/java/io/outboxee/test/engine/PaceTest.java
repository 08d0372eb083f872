package io.outboxee.test.engine;

import static io.outboxee.test.engine.Cluster.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.Failures;
import io.outboxee.PermanentFailure;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.consumer.Router;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** That work waits for no timer, is shared fairly, and takes bounded memory. */
class PaceTest {

  private final Cluster cluster = new Cluster();
  private final List<String> seen = new ArrayList<>();

  private ConsumerSpec transactional(String name, TestRoute.Body body) {
    return cluster.consumer(Samples.registration(name), new TestRoute(true, false, body));
  }

  @Test
  void aBacklogDrainsWithoutAPause() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    cluster.publish(node, ids("k%d", 10_000));
    cluster.within(0, () -> seen.size() == 10_000);
  }

  @Test
  void aQueueBehindADiscardedEventDrainsInLargeSteps() {
    Engine node =
        cluster.start(
            cluster.refusing("mail", "k-0", new PermanentFailure("No such address"), seen));
    cluster.publish(node, ids("k-%d", 3000));
    cluster.runFor(1000);
    assertThat(node.admin().discard("mail", 2)).as("one that only waits").isFalse();
    assertThat(node.admin().discard("mail", 1)).isTrue();
    cluster.within(90, () -> seen.size() == 2999);
    assertThat(cluster.storeCalls.get("load")).isBetween(3, 6);
  }

  @Test
  void consumersTakeTurns() {
    Engine node =
        cluster.start(
            cluster.consumer("mail", attempts -> seen.add("mail")),
            cluster.consumer("books", attempts -> seen.add("books")));
    cluster.publish(node, ids("k%d", 100));
    cluster.runFor(0);
    assertThat(seen.subList(0, 4)).containsExactly("mail", "books", "mail", "books");
  }

  @Test
  void aWorkerGivesItsThreadBackAfterItsShift() {
    Engine node =
        cluster
            .with("concurrency", "1")
            .start(cluster.consumer("mail", attempts -> cluster.runFor(60)));
    cluster.publish(node, ids("k-%d", 20));
    assertThat(node.admin().awaitIdle(Cluster.HOUR)).isTrue();
    assertThat(cluster.timeline.workersStarted()).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void busyConsumersShareTheTransactionsEqually(int consumers) {
    Map<String, Integer> running = new HashMap<>();
    Map<String, Integer> most = new HashMap<>();
    ConsumerSpec[] specs =
        ids("c%d", consumers)
            .map(
                name ->
                    transactional(
                        name,
                        attempts -> {
                          most.merge(name, running.merge(name, 1, Integer::sum), Math::max);
                          cluster.runFor(10);
                          running.merge(name, -1, Integer::sum);
                        }))
            .toArray(ConsumerSpec[]::new);
    cluster.publish(cluster.with("max-transactions", "6").start(specs), ids("k%d", 30));
    cluster.runFor(5);
    assertThat(most.values())
        .hasSize(consumers)
        .allMatch(calls -> calls <= 6 / consumers)
        .contains(6 / consumers);
  }

  @Test
  void consumersThatWaitHoldABoundedNumberOfBytesBetweenThem() {
    var held = new AtomicInteger();
    Route idle = new TestRoute(false, false, attempts -> {});
    Router counting =
        event -> {
          held.incrementAndGet();
          return idle;
        };
    Engine node =
        cluster.start(
            cluster.consumer(Samples.registration("mail"), counting),
            cluster.consumer(Samples.registration("books"), counting));
    cluster.timeline.holdWorkers(true);
    cluster.publishLarge(node, 1, ids("k%d", 100));
    cluster.runFor(1000);
    assertThat(held).hasValueBetween(2, 32);
  }

  @Test
  void parkedEventsComeBackABoundedNumberOfBytesAtATime() {
    var held = new AtomicInteger();
    Route refusing =
        new TestRoute(
            false,
            false,
            attempts -> {
              throw new PermanentFailure("Too large");
            });
    Router counting =
        event -> {
          held.incrementAndGet();
          return refusing;
        };
    Engine node = cluster.start(cluster.consumer(Samples.registration("mail"), counting));
    cluster.publishLarge(node, 1, ids("k%d", 19));
    cluster.runFor(1000);
    cluster.timeline.holdWorkers(true);
    held.set(0);
    assertThat(node.admin().retry(Failures.dead("mail"))).isEqualTo(19);
    cluster.runFor(1000);
    assertThat(held).hasValueBetween(8, 16);
  }

  @Test
  void onlyTheNewestPartOfTheLogIsKeptInMemory() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    cluster.publishLarge(node, 1, ids("k%d", 40));
    cluster.runFor(1000);
    cluster.storeCalls.clear();

    assertThat(pageAfter(node, 30)).extracting(Logged::position).containsExactly(31L);
    assertThat(cluster.storeCalls).doesNotContainKey("read");
    assertThat(pageAfter(node, 10)).extracting(Logged::position).containsExactly(11L);
    assertThat(cluster.storeCalls).containsKey("read");
  }

  private List<Logged> pageAfter(Engine node, long position) {
    Mark mark = cluster.store.session().log().markAt(position).orElseThrow();
    CompletableFuture<Optional<List<Logged>>> page = node.log().after(mark);
    cluster.within(0, page::isDone);
    return page.join().orElseThrow();
  }

  @Test
  void anEventForAnotherVersionIsLookedAtEveryFiveSeconds() {
    List<Long> times = new ArrayList<>();
    Router tooOld =
        event -> {
          times.add(cluster.timeline.now());
          throw new UnreadableEvent("Too new", true, null);
        };
    Engine node = cluster.start(cluster.consumer(Samples.registration("mail"), tooOld));
    cluster.runFor(1050);
    cluster.publish(node, "a");
    cluster.runFor(12_000);
    assertThat(times).containsExactly(1050L, 6050L, 11_050L);
  }
}
