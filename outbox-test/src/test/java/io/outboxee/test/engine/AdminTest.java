package io.outboxee.test.engine;

import static io.outboxee.test.engine.Cluster.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.ConsumerStatus;
import io.outboxee.Durable;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.consumer.Router;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Kind;
import io.outboxee.spi.Staged;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.Registration;
import io.outboxee.test.internal.MemoryStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdminTest {

  private final Cluster cluster = new Cluster();
  private final List<String> seen = new ArrayList<>();

  private Route recorder() {
    return new TestRoute(
        false, false, attempts -> seen.add(attempts.get(0).id() + "#" + attempts.get(0).attempt()));
  }

  @Test
  void aPauseHoldsOnEveryNodeFromTheNextEventOn() {
    Engine first = cluster.start(cluster.recording("mail", seen));
    Engine second = cluster.start(cluster.recording("mail", seen));
    cluster.runFor(1000);
    first.admin().pause("mail");
    cluster.publish(second, ids("k%d", 100));
    cluster.runFor(7000);
    assertThat(seen).isEmpty();
    assertThat(second.admin().status())
        .containsExactly(
            new ConsumerStatus(
                "mail", true, true, 100, 0, 0, 0, 0, 0, Duration.ofSeconds(7), null, List.of()));
    second.admin().resume("mail");
    assertThat(first.admin().awaitIdle(Cluster.HOUR)).isTrue();
    assertThat(seen).hasSize(100);
    assertThat(first.admin().status("mail"))
        .matches(status -> status.owners().size() == 2 && status.lastActivity() != null);
  }

  @Test
  void aLongBacklogIsEstimatedFromItsStart() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    node.admin().pause("mail");
    var other = new Kind("other", "Other", List.of(), 1);
    cluster
        .store
        .begin()
        .commitAfter(
            () ->
                IntStream.range(0, 100_000)
                    .forEach(
                        i ->
                            node.stage(
                                new Staged(
                                    Samples.event(i % 4 == 0 ? Samples.KIND : other, "e", "k" + i),
                                    null,
                                    false))));
    cluster.runFor(1000);
    assertThat(node.admin().status("mail").pending()).isEqualTo(25_000);
  }

  @Test
  void anUndeployedConsumerKeepsItsBacklogThroughRetentionUntilItIsRemoved() {
    cluster.with("retention", "1s").start(cluster.recording("mail", seen)).stop();
    Engine node = cluster.start();
    cluster.publish(node, "a");
    cluster.runFor(10_000);
    assertThat(node.admin().status("mail"))
        .matches(status -> !status.deployed() && status.pending() == 1);
    node.admin().remove("mail");
    cluster.within(2000, () -> cluster.store.session().log().markAt(1).isEmpty());
    assertThatThrownBy(() -> node.admin().pause("mail"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("no consumer 'mail'");
  }

  @Test
  void retentionCanBeTurnedOff() {
    Engine node = cluster.with("retention", "off").start();
    cluster.publish(node, "a");
    cluster.runFor(25 * Cluster.HOUR.toMillis());
    assertThat(cluster.store.session().log().markAt(1)).isPresent();
  }

  @Test
  void aDeployedConsumerCannotBeRemoved() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    assertThatThrownBy(() -> node.admin().remove("mail"))
        .hasMessageContaining("A live node still has");
  }

  @Test
  void aNodeThatOnlyPublishesDoesNotBringARemovedConsumerBack() {
    Engine operator = cluster.start();
    Engine old = cluster.with("workers.enabled", "false").start(cluster.recording("mail", seen));
    operator.admin().remove("mail");
    cluster.publish(old, "a");
    cluster.runFor(5000);
    assertThat(old.admin().status()).isEmpty();
  }

  @Test
  void aNodeThatOnlyPublishesKeepsTheBacklogOfAConsumerThatARestoreHasLost() {
    Engine node = cluster.with("workers.enabled", "false").start(cluster.recording("mail", seen));
    assertThat(node.admin().status()).hasSize(1);
    cluster.store = new MemoryStore(cluster.timeline::now);
    cluster.publish(node, "a");
    cluster.runFor(5000);
    assertThat(node.admin().status("mail").pending()).isOne();
  }

  @Test
  void aDelayedEventThatFailsLagsFromWhenItFellDue() {
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  throw new IOException("Down");
                }));
    var late = new Staged(Samples.event("a", "a"), Instant.ofEpochMilli(60_000), false);
    cluster.store.begin().commitAfter(() -> node.stage(late));
    cluster.runFor(62_000);
    assertThat(node.admin().status("mail"))
        .matches(status -> status.parked() == 1)
        .extracting(ConsumerStatus::oldestAge)
        .isEqualTo(Duration.ofSeconds(2));
  }

  @Test
  void aTypeThatOnlyAnotherVersionTakesIsKeptUntilTheConsumerIsNarrowed() {
    cluster.with("retry.max-attempts", "1").start(cluster.recording("mail", seen)).stop();
    var refund = new Kind("refund", "Refund", List.of(), 1);
    Engine node =
        cluster.start(
            cluster.consumer(
                new Registration(
                    "mail",
                    List.of(),
                    Interest.of(List.of("refund"), List.of()),
                    Durable.From.NOW,
                    false),
                (Router)
                    event -> {
                      if (!event.kind().equals(refund)) {
                        throw new UnreadableEvent("No method", true, null);
                      }
                      return recorder();
                    }));
    cluster.publish(node, "k-order");
    cluster
        .store
        .begin()
        .commitAfter(
            () -> node.stage(new Staged(Samples.event(refund, "refund", "k"), null, false)));
    cluster.runFor(60_000);
    assertThat(node.admin().find(Failures.retrying("mail"), 10))
        .extracting(failed -> failed.event().id(), FailedEvent::attempts)
        .containsExactly(tuple("k-order", 0));
    assertThat(seen).isEmpty();
    node.admin().narrow("mail");
    assertThat(node.admin().awaitIdle(Cluster.HOUR)).isTrue();
    assertThat(seen).containsExactly("refund#1");
  }

  @Test
  void aSharedSubscriptionKeepsItsBacklogWhileItIsEnded() {
    Engine node = cluster.start();
    node.subscribe(cluster.recording("mail", seen));
    assertThatThrownBy(() -> node.subscribe(cluster.recording("mail", seen)))
        .hasMessageContaining("already has a consumer 'mail'");
    cluster.publish(node, "a");
    cluster.runFor(0);
    node.unsubscribe("mail");
    cluster.publish(node, "b");
    cluster.runFor(5000);
    assertThat(seen).containsExactly("a");
    node.subscribe(cluster.recording("mail", seen));
    cluster.runFor(1000);
    assertThat(seen).containsExactly("a", "b");
  }

  @Test
  void aLocalSubscriptionGetsEverythingAndGoesWithItsNode() {
    var local =
        new Registration(
            "cache", List.of(), Interest.of(List.of(), List.of()), Durable.From.NOW, true);
    List<Engine> nodes = List.of(cluster.start(), cluster.start(), cluster.start());
    nodes.forEach(node -> node.subscribe(cluster.consumer(local, recorder())));
    cluster.publish(nodes.get(0), "a");
    cluster.runFor(1000);
    assertThat(seen).containsExactly("a#1", "a#1", "a#1");
    nodes.get(1).stop();
    cluster.kill(nodes.get(2));
    cluster.runFor(Duration.ofMinutes(9).toMillis());
    assertThat(nodes.get(0).admin().status()).hasSize(2);
    cluster.runFor(Duration.ofMinutes(2).toMillis());
    assertThat(nodes.get(0).admin().status()).hasSize(1);
  }

  @Test
  void aFormerNameCannotBeTakenByASecondConsumer() {
    assertThatThrownBy(
            () ->
                cluster.start(
                    cluster.recording("mail", seen),
                    cluster.consumer(Samples.registration("post", "mail"), recorder())))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("'mail' and 'post' are one");
  }

  @Test
  void aCallThatGetsNoAnswerSaysWhetherItWasInterrupted() {
    Engine node = cluster.start();
    cluster.freeze(node, Cluster.HOUR.toMillis());
    assertThatThrownBy(() -> node.admin().log()).hasMessageContaining("did not answer within");
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> node.admin().log()).hasMessageContaining("was interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }
}
