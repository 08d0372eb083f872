package io.outboxee.test.engine;

import static io.outboxee.test.engine.Cluster.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.Durable;
import io.outboxee.EventSearch;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.PermanentFailure;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Kind;
import io.outboxee.spi.Staged;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.Registration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Operators and delivery do not wait for each other. */
class OperatorsTest {

  private final Cluster cluster = new Cluster();
  private final List<String> seen = new ArrayList<>();

  /** A consumer for which every event is dead at once. */
  private ConsumerSpec failing(boolean local) {
    return cluster.consumer(
        new Registration(
            "broken", List.of(), Interest.of(List.of(), List.of()), Durable.From.NOW, local),
        new TestRoute(
            false,
            false,
            attempts -> {
              throw new PermanentFailure("No route");
            }));
  }

  /** A node with the consumer "mail", and a subscription that has dead events. */
  private Engine nodeWithDeadEvents(boolean local, int dead) {
    Engine node = cluster.start(cluster.recording("mail", seen));
    node.subscribe(failing(local));
    cluster.publish(node, ids("k%d", dead));
    assertThat(node.admin().awaitIdle(Cluster.HOUR)).isTrue();
    assertThat(node.admin().status().get(0).dead()).isEqualTo(dead);
    node.unsubscribe("broken");
    cluster.runFor(1000);
    return node;
  }

  private boolean hasLeftovers() {
    return cluster.store.operatorSession().repairs().removedWithLeftovers().isPresent();
  }

  static Stream<Arguments> actions() {
    return Stream.of(
        action("causes", admin -> admin.causes("broken")),
        action("failures", admin -> admin.find(Failures.dead("broken"), 10)),
        action("logged", admin -> admin.find(EventSearch.all().key("k1"), 10)),
        action("retry", admin -> admin.retry(Failures.dead("broken"))),
        action("discard", admin -> admin.discard(Failures.dead("broken"))),
        action("erase", admin -> admin.erase(EventSearch.all().key("k1"))),
        action("remove", admin -> admin.remove("broken")),
        action("deleteLeftovers", admin -> admin.remove("broken")),
        action(
            "rewind",
            admin -> {
              admin.pause("broken");
              admin.replay("broken", 1);
            }));
  }

  private static Arguments action(String storeCall, Consumer<OutboxAdmin> action) {
    return Arguments.of(storeCall, action);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("actions")
  void whileAnActionWaitsForTheDatabaseEventsFlowAndStatusAnswers(
      String storeCall, Consumer<OutboxAdmin> action) {
    Engine node = nodeWithDeadEvents(false, 5);
    cluster.onceBefore.put(
        storeCall,
        () -> {
          long start = cluster.timeline.now();
          cluster.publish(node, "live");
          cluster.within(100, () -> seen.contains("live"));
          assertThat(node.admin().status("mail").deployed()).isTrue();
          assertThat(node.schemas().newest()).isEmpty();
          assertThat(cluster.timeline.now() - start).isLessThan(100);
        });

    action.accept(node.admin());

    assertThat(seen).contains("live");
  }

  @Test
  void anOperatorCanLookAndPauseWhileTheDeliveryLoopIsStuck() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    cluster.runFor(1000);
    List<Boolean> paused = new ArrayList<>();
    cluster.onceBefore.put(
        "sequence",
        () -> {
          node.admin().pause("mail");
          paused.add(node.admin().status("mail").paused());
        });

    cluster.publish(node, "a");

    cluster.within(5000, () -> !paused.isEmpty());
    assertThat(paused).containsExactly(true);
  }

  @Test
  void aRemovalReturnsOnceTheParkedEventsAreGone() {
    nodeWithDeadEvents(false, 1001).admin().remove("broken");

    assertThat(hasLeftovers()).isFalse();
  }

  @Test
  void aRemovalThatIsCutShortIsFinishedByAnotherNode() {
    Engine node = nodeWithDeadEvents(false, 1001);
    cluster.start();
    cluster.losingOneReply.add("deleteLeftovers");
    assertThatThrownBy(() -> node.admin().remove("broken")).hasMessageContaining("reply is lost");
    cluster.kill(node);
    assertThat(hasLeftovers()).isTrue();

    cluster.within(61_000, () -> !hasLeftovers());
  }

  @Test
  void theParkedEventsOfALocalConsumerAreDeletedBesideDelivery() {
    Engine node = nodeWithDeadEvents(true, 5);
    assertThat(node.admin().status()).hasSize(1);
    cluster.onceBefore.put(
        "deleteLeftovers",
        () -> {
          cluster.publish(node, "live");
          cluster.within(100, () -> seen.contains("live"));
        });

    cluster.within(61_000, () -> !hasLeftovers());

    assertThat(seen).contains("live");
  }

  @Test
  void anErasureReachesWhatARemovedConsumerHasLeft() {
    Engine node = nodeWithDeadEvents(true, 5);
    assertThat(hasLeftovers()).isTrue();

    node.admin().erase(EventSearch.all().key("k1"));

    assertThat(hasLeftovers()).isFalse();
  }

  @Test
  void anErasureFailsIfItsNodeCannotDropItsCopies() {
    Engine node = cluster.start();
    cluster.publish(node, "ada");
    cluster.runFor(1000);
    cluster.failing.add("erasures");

    assertThatThrownBy(() -> node.admin().erase(EventSearch.all().key("ada")))
        .hasMessageContaining("may still have them in memory");
  }

  @Test
  void idlenessDependsOnPendingEventsAndNotOnWhereTheCursorsAre() {
    Engine worker = cluster.with("lease", "1h").start(cluster.recording("mail", seen));
    Engine node = cluster.start();
    cluster.runFor(1000);
    cluster.freeze(worker, 60_000);
    var other = new Kind("other", "Other", List.of(), 1);
    cluster
        .store
        .begin()
        .commitAfter(
            () ->
                ids("k%d", 2500)
                    .forEach(
                        id -> node.stage(new Staged(Samples.event(other, id, id), null, false))));
    assertThat(node.admin().awaitIdle(Duration.ofSeconds(1))).isTrue();

    cluster.publish(node, "order");

    assertThat(node.admin().awaitIdle(Duration.ofSeconds(1))).isFalse();
    assertThat(node.admin().awaitIdle(Cluster.HOUR)).isTrue();
    assertThat(seen).containsExactly("order");
  }

  @Test
  void aConsumerCanCallTheAdminButNobodyCanAfterTheStop() {
    var node = new AtomicReference<Engine>();
    node.set(
        cluster.start(
            cluster.consumer(
                "mail", attempts -> seen.add("log " + node.get().admin().log().published()))));
    cluster.publish(node.get(), "a");
    cluster.within(1000, () -> seen.contains("log 1"));

    node.get().stop();

    assertThatThrownBy(() -> node.get().admin().status()).hasMessageContaining("has stopped");
    assertThatThrownBy(() -> node.get().schemas().newest()).hasMessageContaining("has stopped");
  }
}
