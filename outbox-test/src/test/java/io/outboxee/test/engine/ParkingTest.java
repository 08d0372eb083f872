package io.outboxee.test.engine;

import static io.outboxee.test.engine.Cluster.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.PermanentFailure;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.Attempt;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.consumer.Router;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.StoredEvent;
import io.outboxee.test.simulation.Fault;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ParkingTest {

  private final Cluster cluster = new Cluster();
  private final List<String> seen = new ArrayList<>();

  private List<String> seenOf(String key) {
    return seen.stream().filter(id -> id.startsWith(key + "-")).toList();
  }

  @Test
  void aDeadEventHoldsBackItsOwnKeyAndNoOther() {
    Engine node =
        cluster.start(
            cluster.refusing(
                "mail", "bad-0", new IOException(new PermanentFailure("No such address")), seen));
    cluster.publish(node, Stream.concat(ids("bad-%d", 5000), ids("k%d-0", 5000)));
    assertThat(node.admin().awaitIdle(Cluster.HOUR)).isTrue();
    assertThat(seen).hasSize(5000);
    assertThat(node.admin().status("mail"))
        .matches(status -> status.parked() == 4999 && status.dead() == 1);

    FailedEvent dead = node.admin().find(Failures.dead("mail"), 10).get(0);
    assertThat(dead)
        .matches(event -> event.attempts() == 1 && event.error().contains("No such address"));
    node.admin().discard("mail", dead.position());
    cluster.publish(node, "bad-5000");
    assertThat(node.admin().awaitIdle(Cluster.HOUR)).isTrue();
    assertThat(seenOf("bad")).isEqualTo(ids("bad-%d", 5001).skip(1).toList());
  }

  @Test
  void aKeyThatHangsAndFillsTheWindowIsParkedAndRunsOnce() {
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  if (attempts.get(0).id().equals("slow-0")) {
                    cluster.runFor(40_000);
                    assertThat(seen).hasSize(100);
                  }
                  seen.add(attempts.get(0).id());
                }));
    cluster.publish(node, Stream.concat(ids("slow-%d", 5000), ids("k%d-0", 100)));
    assertThat(node.admin().awaitIdle(Duration.ofMinutes(2))).isTrue();
    assertThat(seenOf("slow")).isEqualTo(ids("slow-%d", 5000).toList());
  }

  @Tag("long")
  @Test
  void manyEventsThatOnlyAnotherVersionReadsAreRetriedAtAModestRate() {
    var tooNew = new UnreadableEvent("Too new", true, null);
    tooNew.setStackTrace(new StackTraceElement[0]);
    var tries = new AtomicInteger();
    Engine node =
        cluster.start(
            cluster.consumer(
                Samples.registration("mail"),
                (Router)
                    event -> {
                      tries.incrementAndGet();
                      throw tooNew;
                    }));
    cluster.publish(node, Cluster.ids("k%d-0", 5000));
    cluster.runFor(60_000);
    tries.set(0);

    cluster.runFor(60_000);

    assertThat(tries.get()).isBetween(5000, 7000);
    assertThat(node.admin().find(Failures.retrying("mail"), 10))
        .extracting(FailedEvent::attempts)
        .containsOnly(0);
  }

  @Test
  void aConsumerWhoseDownstreamIsDownBacksOffAsAWhole() {
    var attempts = new AtomicInteger();
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                events -> {
                  if (cluster.timeline.now() < 60_000) {
                    attempts.incrementAndGet();
                    throw new IOException("Down");
                  }
                  seen.add(events.get(0).id());
                }));
    cluster.publish(node, ids("k%d", 20_000));
    cluster.runFor(59_000);
    assertThat(attempts).hasValueBetween(20, 60);
    assertThat(node.admin().status("mail").parked()).isLessThan(3100);
    cluster.within(5000, () -> seen.size() == 20_000);
  }

  @Test
  void goodEventsBehindThousandsOfBadOnesAreReachedInMinutes() {
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                events -> {
                  if (events.get(0).id().startsWith("bad")) {
                    throw new Fault("Bad");
                  }
                  seen.add(events.get(0).id());
                }));
    cluster.publish(node, Stream.concat(ids("bad%d", 4500), ids("good%d", 500)));
    cluster.within(Duration.ofMinutes(3).toMillis(), () -> seen.size() == 500);
  }

  @Test
  void aFailedBatchIsRetriedOneEventAtATime() {
    List<Integer> sizes = new ArrayList<>();
    Engine node =
        cluster
            .with("batch-size", "5")
            .with("retry.max-attempts", "1")
            .start(
                cluster.consumer(
                    Samples.registration("index"),
                    new TestRoute(
                        false,
                        true,
                        attempts -> {
                          sizes.add(attempts.size());
                          if (attempts.stream().anyMatch(attempt -> attempt.id().equals("k2"))) {
                            throw new IOException();
                          }
                          attempts.forEach(attempt -> seen.add(attempt.id()));
                        })));
    cluster.publish(node, ids("k%d", 10));
    node.admin().awaitIdle(Cluster.HOUR);
    assertThat(sizes).containsExactly(5, 1, 1, 1, 1, 1, 5);
    assertThat(seen).hasSize(9);
    assertThat(node.admin().find(Failures.dead("index"), 10))
        .extracting(each -> each.event().id())
        .containsExactly("k2");
  }

  @Test
  void eventsGoOneByOneIfAskingWhetherTheyShareABatchThrowsAnError() {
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
            throw new NoClassDefFoundError("Tenant");
          }

          @Override
          public AutoCloseable enter(StoredEvent first) {
            return () -> {};
          }

          @Override
          public void call(List<Attempt> attempts) {
            seen.add(attempts.stream().map(Attempt::id).toList().toString());
          }
        };
    Engine node = cluster.start(cluster.consumer(Samples.registration("index"), route));
    cluster.publish(node, "a", "b");
    cluster.runFor(1000);
    assertThat(seen).containsExactly("[a]", "[b]");
  }

  @Test
  void anEventThatKillsItsNodeUsesUpItsAttemptsAndNobodyElses() {
    cluster.with("retry.max-attempts", "3");
    Engine observer = cluster.start();
    var node = new AtomicReference<Engine>();
    var deaths = new AtomicInteger();
    var dead = new AtomicBoolean();
    ConsumerSpec mail =
        cluster.consumer(
            "mail",
            attempts -> {
              if (!dead.get() && attempts.get(0).id().equals("k50")) {
                cluster.kill(node.get());
                dead.set(true);
                deaths.incrementAndGet();
              } else if (!dead.get()) {
                seen.add(attempts.get(0).id());
              }
            });
    node.set(cluster.start(mail));
    cluster.publish(observer, ids("k%d", 100));
    for (int round = 0; round < 20; round++) {
      cluster.runFor(15_000);
      if (dead.getAndSet(false)) {
        node.set(cluster.start(mail));
      }
    }
    assertThat(Set.copyOf(seen)).hasSize(99);
    assertThat(observer.admin().find(Failures.dead("mail"), 10))
        .singleElement()
        .matches(
            event ->
                event.event().id().equals("k50")
                    && event.attempts() == 3
                    && event.error().contains("node died"));
    assertThat(deaths).as("two before it is suspected, and one for each attempt").hasValue(5);
  }

  @Test
  void anEventWhoseOnlyAttemptEndsWithItsNodeIsDeadAndHoldsBackItsKey() {
    cluster.with("retry.max-attempts", "1");
    var doomed = new AtomicReference<Engine>();
    doomed.set(
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  cluster.runFor(8000);
                  cluster.kill(doomed.get());
                  throw new Fault("The node is dead");
                })));
    cluster.publish(doomed.get(), "a-1", "a-2", "a-3");
    cluster.runFor(10_000);

    OutboxAdmin admin = cluster.start(cluster.recording("mail", seen)).admin();
    cluster.runFor(60_000);

    assertThat(seen).isEmpty();
    assertThat(admin.discard(Failures.dead("mail"))).isOne();
    cluster.within(1000, () -> seen.equals(List.of("a-2", "a-3")));
  }

  @Test
  void anErrorThatIsHugeOrCannotBePrintedIsRecordedAllTheSame() {
    class Unprintable extends PermanentFailure {
      Unprintable() {
        super("");
      }

      @Override
      public String getMessage() {
        throw new UnsupportedOperationException();
      }
    }
    java.util.logging.Logger log = java.util.logging.Logger.getLogger("io.outboxee");
    log.setUseParentHandlers(false);
    try {
      Engine node =
          cluster.start(
              cluster.consumer(
                  "mail",
                  attempts -> {
                    throw attempts.get(0).id().equals("huge")
                        ? new PermanentFailure("x".repeat(1 << 20), new IOException("Root"))
                        : new Unprintable();
                  }));
      cluster.publish(node, "huge", "unprintable");
      node.admin().awaitIdle(Cluster.HOUR);
      assertThat(node.admin().find(Failures.dead("mail"), 10))
          .extracting(FailedEvent::error)
          .satisfiesExactly(
              unprintable -> assertThat(unprintable).contains("Unprintable"),
              huge -> assertThat(huge).hasSizeLessThan(20_000).contains("Root"));
    } finally {
      log.setUseParentHandlers(true);
    }
  }
}
