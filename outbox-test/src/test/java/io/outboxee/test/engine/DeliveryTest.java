package io.outboxee.test.engine;

import static io.outboxee.test.engine.Cluster.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.ConsumerStatus;
import io.outboxee.OutboxAdmin;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Mark;
import io.outboxee.test.internal.MemoryStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeliveryTest {

  private final Cluster cluster = new Cluster();
  private final List<String> seen = new ArrayList<>();

  @Test
  void aCommitWakesAnIdleNodeAtOnce() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    cluster.runFor(1234);
    cluster.publish(node, "a");
    cluster.runFor(0);
    assertThat(seen).containsExactly("a");
  }

  @Test
  void underLoadCommitsShareAPass() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    for (int millis = 0; millis < 1000; millis++) {
      ids("k%d-" + millis, 3).forEach(id -> cluster.publish(node, id));
      cluster.runFor(1);
    }
    cluster.within(100, () -> seen.size() == 3000);
    assertThat(cluster.storeCalls.get("sequence")).isLessThan(100);
    assertThat(cluster.storeCalls.get("save")).isLessThan(5);
  }

  @Test
  void whatADeadPublisherLeftStagedIsFoundByTheTimer() {
    cluster.start(cluster.recording("mail", seen));
    Engine publisher = cluster.start();
    cluster.publish(publisher, "a");
    cluster.kill(publisher);
    cluster.within(1000, () -> seen.contains("a"));
  }

  @Test
  void aPublishOnlyNodeRegistersItsConsumersButRunsNone() {
    Engine publisher =
        cluster.with("workers.enabled", "false").start(cluster.recording("mail", seen));
    cluster.publish(publisher, "a");
    cluster.runFor(5000);
    assertThat(publisher.admin().status("mail"))
        .matches(status -> !status.deployed() && status.pending() == 1);
    cluster.with("workers.enabled", "true").start(cluster.recording("mail", seen));
    cluster.within(0, () -> seen.equals(List.of("a")));
  }

  @Test
  void consumersShareOneReadOfTheLogAndIdleOnesCostNothing() {
    Engine node =
        cluster.start(
            ids("c%d", 50).map(name -> cluster.recording(name, seen)).toArray(ConsumerSpec[]::new));
    cluster.publish(node, "a");
    cluster.runFor(2000);
    assertThat(seen).hasSize(50);
    assertThat(cluster.storeCalls.get("read")).isEqualTo(1);
    cluster.storeCalls.clear();
    cluster.runFor(10_000);
    assertThat(cluster.storeCalls).containsOnlyKeys("head", "hasStaged", "renew");
  }

  @Test
  void keysOfOnePartitionRunSideBySideUpToTheConcurrency() {
    var running = new AtomicInteger();
    var most = new AtomicInteger();
    Engine node =
        cluster
            .with("concurrency", "5")
            .start(
                cluster.consumer(
                    "mail",
                    attempts -> {
                      most.accumulateAndGet(running.incrementAndGet(), Math::max);
                      cluster.runFor(10);
                      running.decrementAndGet();
                    }));
    cluster.publish(node, Cluster.keysOf(0, 60));
    assertThat(node.admin().awaitIdle(Cluster.HOUR)).isTrue();
    assertThat(most).hasValue(5);
  }

  @Test
  void theEventsBehindALongCallDoNotHoldTheCursorBack() {
    List<String> keys = Cluster.keysOf(0, 2).toList();
    String slow = keys.get(0);
    OutboxAdmin admin = cluster.start().admin();
    List<ConsumerStatus> duringTheCall = new ArrayList<>();
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  String id = attempts.get(0).id();
                  if (id.equals(slow + "-1")) {
                    cluster.runFor(8000);
                    duringTheCall.add(admin.status("mail"));
                  }
                  seen.add(id);
                }));
    cluster.publish(node, slow + "-1", slow + "-2", slow + "-3", keys.get(1));
    cluster.runFor(20_000);
    assertThat(duringTheCall)
        .extracting(ConsumerStatus::running, ConsumerStatus::held, ConsumerStatus::pending)
        .containsExactly(tuple(1L, 2L, 0L));
    assertThat(seen).containsExactly(keys.get(1), slow + "-1", slow + "-2", slow + "-3");
    assertThat(admin.status("mail").parked()).isZero();
  }

  @Test
  void aConsumerThatHangsLeavesATransactionForTheOthers() {
    cluster.with("max-transactions", "3");
    var hanging = new AtomicInteger();
    ConsumerSpec hangs =
        cluster.consumer(
            Samples.registration("hangs"),
            new TestRoute(
                true,
                false,
                attempts -> {
                  hanging.incrementAndGet();
                  cluster.timeline.runUntil(() -> seen.size() == 10, 60_000);
                  hanging.decrementAndGet();
                }));
    List<Integer> hangingBeside = new ArrayList<>();
    ConsumerSpec quick =
        cluster.consumer(
            Samples.registration("quick"),
            new TestRoute(
                true,
                false,
                attempts -> {
                  seen.add(attempts.get(0).id());
                  hangingBeside.add(hanging.get());
                }));
    cluster.publish(cluster.start(hangs, quick), ids("k%d", 10));
    cluster.within(1000, () -> seen.size() == 10);
    assertThat(cluster.timeline.now()).isLessThan(1000);
    assertThat(Collections.max(hangingBeside)).isBetween(1, 2);
  }

  @Test
  void aNodeThatCannotSequenceStillDelivers() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    node.admin().pause("mail");
    cluster.publish(node, "a");
    cluster.runFor(1000);
    node.admin().resume("mail");
    cluster.failing.add("sequence");
    cluster.publish(node, "b");
    cluster.within(2000, () -> seen.equals(List.of("a")));
    cluster.failing.clear();
    cluster.within(3000, () -> seen.equals(List.of("a", "b")));
  }

  @Test
  void nodesShareThePartitionsAndTakeOverWithinTheLease() {
    List<String> other = new ArrayList<>();
    Engine first = cluster.start(cluster.recording("mail", seen));
    Engine second = cluster.start(cluster.recording("mail", other));
    cluster.runFor(1000);
    cluster.publish(first, ids("k%d", 1000));
    cluster.runFor(1000);
    assertThat(seen)
        .hasSizeBetween(400, 600)
        .hasSize(1000 - other.size())
        .doesNotContainAnyElementsOf(other);

    seen.clear();
    cluster.kill(second);
    cluster.publish(first, ids("k%d", 1000));
    cluster.within(11_000, () -> seen.size() == 1000);
  }

  @Test
  void noCallStartsOnceTheLeaseMayHaveRunOut() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    cluster.runFor(0);
    cluster.failing.add("renew");
    cluster.runFor(9999);
    cluster.publish(node, "in time");
    cluster.runFor(1);
    cluster.publish(node, "late");
    cluster.runFor(5000);
    assertThat(seen).containsExactly("in time");
    cluster.failing.clear();
    cluster.within(1000, () -> seen.contains("late"));
  }

  @Test
  void aCleanStopParksWhatIsUnfinishedSoThatNothingIsRepeated() {
    cluster.with("retry.initial-delay", "1m");
    var broken = new AtomicBoolean(true);
    ConsumerSpec mail =
        cluster.consumer(
            "mail",
            attempts -> {
              if (broken.get() && attempts.get(0).id().equals("k0-0")) {
                throw new IOException();
              }
              seen.add(attempts.get(0).id());
            });
    Engine first = cluster.start(mail);
    cluster.publish(first, Stream.concat(ids("k%d-0", 100), ids("k%d-1", 100)));
    cluster.within(0, () -> seen.size() == 198);
    first.stop();
    broken.set(false);
    Engine second = cluster.start(mail);
    cluster.runFor(59_000);
    assertThat(seen).hasSize(198);
    assertThat(second.admin().awaitIdle(Cluster.HOUR)).isTrue();
    assertThat(seen).hasSize(200).doesNotHaveDuplicates().endsWith("k0-0", "k0-1");
  }

  @Test
  void aRestoredDatabaseResetsStreamsAndGetsItsConsumersBack() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    List<Mark> moves = Follower.of(node).moves;
    cluster.runFor(0);
    cluster.publish(node, "a", "b");
    cluster.runFor(1000);
    CompletableFuture<Mark> before = node.log().head();
    cluster.within(0, before::isDone);

    cluster.store = new MemoryStore(cluster.timeline::now);
    cluster.publish(node, "c", "d", "e");
    var resumed = node.log().after(before.join());
    cluster.runFor(1000);
    assertThat(seen).containsExactlyInAnyOrder("a", "b", "c", "d", "e");
    assertThat(moves).hasSize(2);
    assertThat(resumed).isCompletedWithValue(Optional.empty());
  }
}
