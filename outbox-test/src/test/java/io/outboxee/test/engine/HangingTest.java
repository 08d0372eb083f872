package io.outboxee.test.engine;

import static io.outboxee.test.engine.Cluster.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.engine.Engine;
import io.outboxee.test.simulation.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HangingTest {

  private final Cluster cluster = new Cluster();
  private final List<String> seen = new ArrayList<>();

  @Test
  void aCallThatHangsBeforeItsConsumerLetsItsKeyGoOnAndNeverReachesIt() {
    List<String> calls = new ArrayList<>();
    List<String> meanwhile = new ArrayList<>();
    var route = new TestRoute(true, false, attempts -> calls.add(attempts.get(0).id()));
    Engine node =
        cluster
            .with("timeout", "3s")
            .with("max-transactions", "1")
            .start(cluster.consumer(Samples.registration("book"), route));
    cluster.onceBefore.put(
        "transact",
        () -> {
          cluster.runFor(20_000);
          meanwhile.addAll(calls);
        });

    cluster.publish(node, "a-1", "a-2");
    cluster.runFor(30_000);
    cluster.publish(node, "a-3");
    cluster.runFor(1000);

    assertThat(meanwhile).containsExactly("a-1", "a-2");
    assertThat(calls).containsExactly("a-1", "a-2", "a-3");
  }

  @Test
  void aCallThatTimesOutBeforeItsConsumerSpendsNoAttempt() {
    var route =
        new TestRoute(true, false, attempts -> seen.add("attempt " + attempts.get(0).attempt()));
    Engine node =
        cluster
            .with("timeout", "3s")
            .with("retry.max-attempts", "1")
            .start(cluster.consumer(Samples.registration("book"), route));
    cluster.onceBefore.put("transact", () -> cluster.runFor(20_000));

    cluster.publish(node, "a");
    cluster.runFor(30_000);

    assertThat(seen).containsExactly("attempt 1");
    assertThat(node.admin().status("book").dead()).isZero();
  }

  @Test
  void aCallThatTimesOutIsInterruptedAndKeepsItsKeyUntilItEnds() {
    var node = new AtomicReference<Engine>();
    List<FailedEvent> meanwhile = new ArrayList<>();
    node.set(
        cluster
            .with("consumer.mail.timeout", "3s")
            .start(
                cluster.consumer(
                    "mail",
                    attempts -> {
                      seen.add(attempts.get(0).id() + "#" + attempts.get(0).attempt());
                      if (seen.size() == 1) {
                        cluster.runFor(20_000);
                        seen.add(Thread.interrupted() ? "interrupted" : "left alone");
                        meanwhile.addAll(node.get().admin().find(Failures.retrying("mail"), 10));
                      }
                    })));
    cluster.publish(node.get(), "k-0", "k-1");
    cluster.within(60_000, () -> seen.size() == 4);
    assertThat(seen).containsExactly("k-0#1", "interrupted", "k-0#2", "k-1#1");
    assertThat(meanwhile)
        .singleElement()
        .matches(event -> event.error().contains("outbox.consumer.mail.timeout"));
  }

  @Test
  void oneLargeEventThatHangsKeepsNoOtherKeyOut() {
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  if (attempts.get(0).id().equals("large")) {
                    cluster.runFor(10_000);
                  }
                  seen.add(attempts.get(0).id());
                }));
    cluster.publishLarge(node, 20, Stream.of("large"));
    cluster.publish(node, "small");
    cluster.within(20_000, () -> seen.size() == 2);
    assertThat(seen).containsExactly("small", "large");
  }

  @Test
  void keysThatWaitForTheLocksOfAFrozenNodeLeaveTransactionsToTheOthers() {
    var frozen = new AtomicBoolean(true);
    Runnable waitInVain =
        () -> {
          cluster.runFor(1000);
          throw new Fault("The receipt is locked");
        };
    var route =
        new TestRoute(
            true,
            false,
            first -> {
              if (frozen.get() && first.id().startsWith("locked")) {
                cluster.onceBefore.put("transact", waitInVain);
              }
            },
            attempts -> seen.add(attempts.get(0).id()));
    Engine node =
        cluster
            .with("max-transactions", "1")
            .start(cluster.consumer(Samples.registration("book"), route));
    cluster.publish(node, ids("locked%d", 10));
    cluster.runFor(30_000);

    cluster.publish(node, ids("k%d", 100));
    cluster.within(2000, () -> seen.size() == 100);
    frozen.set(false);
    cluster.within(3000, () -> seen.size() == 110);
  }

  @Test
  void aTransactionThatEndsWellAfterItsTimeIsRolledBack() {
    var route =
        new TestRoute(
            true,
            false,
            attempts -> {
              seen.add("attempt " + attempts.get(0).attempt());
              cluster.runFor(attempts.get(0).attempt() == 1 ? 3500 : 2500);
              seen.add(Thread.interrupted() ? "interrupted" : "left alone");
            });
    Engine node =
        cluster.with("timeout", "3s").start(cluster.consumer(Samples.registration("book"), route));
    cluster.runFor(60_000);
    cluster.publish(node, "a");
    cluster.runFor(60_000);
    assertThat(seen).containsExactly("attempt 1", "interrupted", "attempt 2", "left alone");
  }

  @Test
  void aPassThatFailsOnlyAfterALongWaitIsLeftOutSoThatRequestsAreServed() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    cluster.runFor(1000);
    cluster.failing.add("sequence");
    cluster.onceBefore.put("sequence", () -> cluster.runFor(5000));
    cluster.publish(node, "a");
    cluster.within(6000, () -> cluster.onceBefore.isEmpty());

    assertThat(node.schemas().newest()).isEmpty();
    cluster.failing.clear();
    cluster.within(5000, () -> seen.contains("a"));
  }
}
