package io.outboxee.test.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.Durable;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.Attempt;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.Registration;
import io.outboxee.test.simulation.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What one event, one consumer or one node goes through leaves the others alone. */
class FairnessTest {

  private final Cluster cluster = new Cluster();
  private final List<String> seen = new ArrayList<>();

  private static void refuse() {
    throw new Fault("Refused");
  }

  @Test
  void aRetryDuringTheLastAttemptGivesAllAttemptsAgain() {
    OutboxAdmin admin = cluster.with("retry.max-attempts", "3").start().admin();
    List<Integer> attempts = new ArrayList<>();
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                events -> {
                  attempts.add(events.get(0).attempt());
                  if (attempts.size() == 3) {
                    assertThat(admin.retry("mail", 1)).isTrue();
                    cluster.runFor(2000);
                  }
                  refuse();
                }));

    cluster.publish(node, "a");
    cluster.runFor(60_000);

    assertThat(attempts).containsExactly(1, 2, 3, 1, 2, 3);
  }

  @Test
  void aLongCallIsNoFailure() {
    OutboxAdmin admin = cluster.start().admin();
    List<Object> meanwhile = new ArrayList<>();
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                events -> {
                  cluster.runFor(8000);
                  meanwhile.add(admin.find(Failures.retrying("mail"), 9));
                  meanwhile.add(admin.causes("mail"));
                  meanwhile.add(admin.discard("mail", 1));
                }));

    cluster.publish(node, "a");
    cluster.runFor(20_000);

    assertThat(meanwhile).containsExactly(List.of(), List.of(), false);
    assertThat(admin.status("mail").delivered()).isOne();
  }

  @Test
  void aDiscardLeavesTheWindowsOfOtherConsumersAlone() {
    Engine node =
        cluster.start(
            cluster.refusing("mail", "a", new Fault("Refused")), cluster.recording("books", seen));
    cluster.publish(node, "a");
    cluster.runFor(500);
    cluster.timeline.holdWorkers(true);
    cluster.publish(node, Cluster.ids("k%d", 500));
    cluster.runFor(2000);

    assertThat(node.admin().discard("mail", 1)).isTrue();
    cluster.runFor(2000);

    assertThat(node.admin().status()).allMatch(status -> status.parked() == 0);
  }

  @Test
  void aConsumerThatGetsNoEventsSavesItsCursorsSeldom() {
    var other =
        new Registration(
            "refunds",
            List.of(),
            Interest.of(List.of("refund"), List.of()),
            Durable.From.NOW,
            false);
    Engine node =
        cluster.start(cluster.consumer(other, new TestRoute(false, false, events -> refuse())));
    cluster.runFor(1000);
    cluster.storeCalls.clear();

    for (int event = 0; event < 1000; event++) {
      cluster.publish(node, "a");
      cluster.runFor(200);
    }
    assertThat(cluster.storeCalls).doesNotContainKey("save");

    cluster.runFor(120_000);
    assertThat(cluster.storeCalls).containsEntry("save", 1);

    cluster.publish(node, Cluster.ids("k%d", 2000));
    cluster.runFor(1000);
    assertThat(cluster.storeCalls).containsEntry("save", 2);
  }

  @Test
  void theFirstNodeBackFromAnOutageEvictsNoOther() {
    Engine first = cluster.start(cluster.recording("mail", seen));
    Engine second = cluster.start(cluster.recording("mail", seen));
    cluster.runFor(30_000);
    Set<Long> nodes = cluster.store.nodes();

    cluster.freeze(first, 30_000);
    cluster.freeze(second, 38_000);
    cluster.runFor(60_000);

    assertThat(cluster.store.nodes()).isEqualTo(nodes).hasSize(2);
  }

  @Test
  void anEventThatWasDeliveredAheadIsNotRepeatedByTheNextOwner() {
    var down = new AtomicBoolean(true);
    ConsumerSpec mail =
        cluster.consumer(
            "mail",
            events -> {
              if (down.get() && !events.get(0).id().equals("last")) {
                refuse();
              }
              seen.add(events.get(0).id());
            });
    Engine first = cluster.start(mail);
    cluster.publish(first, Stream.concat(Cluster.ids("k%d", 9000), Stream.of("last")));
    cluster.within(5000, () -> !seen.isEmpty());

    first.stop();
    down.set(false);

    assertThat(cluster.start(mail).admin().awaitIdle(Cluster.HOUR)).isTrue();
    assertThat(seen).hasSize(9001).doesNotHaveDuplicates();
  }

  @Test
  void aBatchGivesBackTheEventsThatMayNotShareItAndThoseBehindThem() {
    List<List<String>> batches = new ArrayList<>();
    List<Integer> locksHeld = new ArrayList<>();
    var route =
        new Route() {
          @Override
          public boolean transactional() {
            return false;
          }

          @Override
          public boolean takesBatches() {
            return true;
          }

          @Override
          public boolean mayShareCall(StoredEvent first, StoredEvent other) {
            long[] self = {Thread.currentThread().getId()};
            locksHeld.add(
                java.lang.management.ManagementFactory.getThreadMXBean()
                    .getThreadInfo(self, true, false)[0]
                    .getLockedMonitors()
                    .length);
            return first.id().endsWith("x") == other.id().endsWith("x");
          }

          @Override
          public AutoCloseable enter(StoredEvent first) {
            return () -> {};
          }

          @Override
          public void call(List<Attempt> attempts) {
            batches.add(attempts.stream().map(Attempt::id).toList());
          }
        };
    Engine node = cluster.start(cluster.consumer(Samples.registration("index"), route));

    cluster.publish(node, "a-1x", "b-1y", "a-2y", "a-3x", "c-1x", "b-2x");
    cluster.runFor(1000);

    assertThat(batches)
        .containsExactly(List.of("a-1x", "c-1x"), List.of("b-1y", "a-2y"), List.of("a-3x", "b-2x"));
    assertThat(locksHeld).isNotEmpty().containsOnly(0);
  }
}
