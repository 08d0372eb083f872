package io.outboxee.test.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.OutboxAdmin;
import io.outboxee.PermanentFailure;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Mark;
import io.outboxee.spi.Staged;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErasureTest {

  private static final EventSearch ADA = EventSearch.all().key("ada");

  private final Cluster cluster = new Cluster();
  private final List<String> seen = new ArrayList<>();
  private boolean broken = true;

  @Test
  void anEventThatIsErasedWhileItsBatchFailsIsNotTriedAgain() {
    var node = new AtomicReference<Engine>();
    var relay =
        new TestRoute(
            false,
            true,
            attempts -> {
              if (broken) {
                broken = false;
                assertThat(node.get().admin().erase(ADA)).isOne();
                cluster.runFor(1000);
                throw new IllegalStateException("The broker is down");
              }
              attempts.forEach(attempt -> seen.add(attempt.id()));
            });
    node.set(cluster.start(cluster.consumer(Samples.registration("relay"), relay)));

    cluster.publish(node.get(), "ada-0", "bob-0");
    cluster.runFor(60_000);

    assertThat(seen).containsExactly("bob-0");
  }

  @Test
  void anErasureReachesStagedDelayedLoggedAndParkedEvents() {
    Engine node =
        cluster
            .with("retention", "10s")
            .start(
                cluster.consumer(
                    "mail",
                    attempts -> {
                      if (broken) {
                        throw new PermanentFailure("No route");
                      }
                      seen.add(attempts.get(0).id());
                    }));
    cluster.publish(node, "ada-purged");
    cluster.runFor(20_000);
    cluster.publish(node, "ada-logged");
    Instant soon = Instant.ofEpochMilli(cluster.timeline.now() + 5000);
    cluster
        .store
        .begin()
        .commitAfter(
            () -> node.stage(new Staged(Samples.event("ada-delayed", "ada"), soon, false)));
    cluster.runFor(1000);
    broken = false;
    // As a node that dies right after its commit leaves it.
    cluster
        .store
        .begin()
        .commitAfter(() -> cluster.store.stage(Samples.staged("ada-staged", "ada"), () -> {}));
    assertThat(node.admin().find(ADA, 9).delayed()).hasSize(1);

    assertThat(node.admin().erase(ADA)).isEqualTo(4);

    assertThat(node.admin().find(ADA, 9).events()).hasSize(2).allMatch(EventSummary::erased);
    assertThat(node.admin().erase(ADA)).isZero();
    cluster.publish(node, "ada-new");
    cluster.runFor(10_000);
    assertThat(seen).containsExactly("ada-new");
    assertThat(node.admin().status("mail"))
        .matches(status -> status.pending() + status.parked() + status.dead() == 0);
  }

  @Test
  void anErasureReachesMoreStagedEventsThanOnePassTakes() {
    OutboxAdmin admin = cluster.start().admin();
    Stream<Staged> events = Cluster.ids("ada-%d", 2500).map(id -> Samples.staged(id, "ada"));
    cluster
        .store
        .begin()
        .commitAfter(() -> events.forEach(it -> cluster.store.stage(it, () -> {})));
    assertThat(admin.erase(ADA)).isEqualTo(2500);
  }

  @Test
  void anotherNodeDropsAnErasedEventFromItsWindowItsCacheAndItsListeners() {
    OutboxAdmin other = cluster.start().admin();
    Engine worker =
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  seen.add(attempts.get(0).id());
                  if (seen.size() == 1) {
                    cluster.runFor(500);
                    other.erase(EventSearch.all().id("k-1"));
                    cluster.runFor(1000);
                  }
                }));
    List<Mark> moves = Follower.of(worker).moves;
    cluster.runFor(100);
    cluster.publish(worker, "k-0", "k-1", "k-2");
    cluster.runFor(5000);
    var cached = worker.log().after(Mark.START);
    cluster.runFor(10_000);
    assertThat(cached.join().orElseThrow())
        .extracting(logged -> logged.event().json())
        .containsExactly("\"k-0\"", "", "\"k-2\"");
    assertThat(moves).extracting(Mark::position).containsExactly(0L, 3L);
    assertThat(seen).containsExactly("k-0", "k-2");
  }

  @Test
  void anErasureOfEverythingIsRefused() {
    OutboxAdmin admin = cluster.start().admin();
    for (EventSearch search : List.of(EventSearch.all().topic("orders"), ADA.upTo(5))) {
      assertThatThrownBy(() -> admin.erase(search)).hasMessageContaining("needs an id or a key");
    }
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = "orders")
  void aCallThatFailsAfterItsEventWasErasedLeavesNoErrorAndHoldsNothingBack(String topic) {
    OutboxAdmin admin = cluster.start().admin();
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  if (attempts.get(0).id().equals("ada-0")) {
                    admin.erase(topic == null ? ADA : ADA.topic(topic));
                    throw new PermanentFailure("No mailbox for Ada");
                  }
                  seen.add(attempts.get(0).id());
                }));

    cluster.publish(node, "ada-0");
    cluster.runFor(1000);
    cluster.publish(node, "ada-1");
    cluster.runFor(1000);

    assertThat(admin.causes("mail")).isEmpty();
    assertThat(admin.status("mail").parked()).isZero();
    assertThat(seen).containsExactly("ada-1");
  }
}
