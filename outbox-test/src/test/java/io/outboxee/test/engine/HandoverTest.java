package io.outboxee.test.engine;

import static io.outboxee.test.engine.Cluster.ids;
import static io.outboxee.test.engine.Cluster.keysOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.ConsumerStatus;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How partitions and consumers pass from one owner to the next. */
class HandoverTest {

  private final Cluster cluster = new Cluster();
  private final List<String> seen = new ArrayList<>();

  @Test
  void aNodeThatStopsHandsOverAtOnceAndServesNothingMore() {
    Engine first = cluster.start(cluster.recording("mail", seen));
    Engine second = cluster.start(cluster.recording("mail", seen));
    cluster.runFor(1050);

    first.stop();

    assertThat(cluster.timeline.now()).isLessThan(1100);
    assertThat(cluster.storeCalls).containsKey("leave");
    assertThatThrownBy(() -> first.admin().status()).hasMessageContaining("has stopped");
    cluster.publish(second, ids("k%d", 100));
    cluster.within(200, () -> seen.size() == 100);
  }

  @Test
  void aStopInterruptsALongCallAtNoCostInAttempts() {
    var node = new AtomicReference<Engine>();
    ConsumerSpec mail =
        cluster.consumer(
            "mail",
            attempts -> {
              seen.add("attempt " + attempts.get(0).attempt());
              if (seen.size() == 1) {
                node.get().stop();
                seen.add(Thread.interrupted() ? "interrupted" : "left alone");
              }
            });
    node.set(cluster.start(mail));
    cluster.publish(node.get(), "a");
    cluster.runFor(0);
    cluster.start(mail);
    cluster.within(20_000, () -> seen.size() == 3);
    assertThat(seen).containsExactly("attempt 1", "interrupted", "attempt 1");
  }

  @Test
  void aStopGivesUpSoonOnADatabaseThatIsAway() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    cluster.runFor(1000);
    cluster.failing.add("save");
    node.stop();
    assertThat(cluster.timeline.now()).isBetween(4000L, 7000L);
  }

  @Test
  void aNodeThatWasEvictedJoinsAgainAndGetsItsShare() {
    Engine first = cluster.start(cluster.recording("mail", seen));
    Engine second = cluster.start(cluster.recording("mail", new ArrayList<>()));
    cluster.runFor(1000);
    cluster.freeze(first, 30_000);
    cluster.runFor(35_000);
    cluster.publish(second, ids("k%d", 1000));
    cluster.runFor(1000);
    assertThat(seen).hasSizeBetween(400, 600);
  }

  @Test
  void partitionsOfAClaimWhoseReplyWasLostGoToTheNodeThatJoins() {
    cluster.losingOneReply.add("claim");
    cluster.start(cluster.recording("mail", seen));
    cluster.runFor(100);
    Engine second = cluster.start(cluster.recording("mail", seen));
    cluster.publish(second, ids("k%d", 100));
    cluster.within(3000, () -> seen.size() == 100);
    assertThat(cluster.losingOneReply).isEmpty();
  }

  /** Of two partitions side by side, one belongs to the node that joins. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aLongCallDelaysAHandoverButNotTheOtherKeysOfItsPartition(int partition) {
    List<String> keys = keysOf(partition, 10).toList();
    var operator = cluster.start();
    ConsumerSpec mail =
        cluster.consumer(
            "mail",
            attempts -> {
              if (attempts.get(0).id().equals(keys.get(0))) {
                cluster.start(cluster.recording("mail", seen));
                cluster.runFor(15_000);
                cluster.publish(operator, keys.stream().skip(1));
                cluster.runFor(1000);
                operator.admin().pause("mail");
                cluster.publish(operator, keys.get(1) + "-paused");
                cluster.runFor(1000);
              }
              seen.add(attempts.get(0).id());
            });
    cluster.publish(cluster.start(mail), keys.get(0));
    cluster.runFor(20_000);
    assertThat(seen).hasSize(10).endsWith(keys.get(0));
  }

  @Test
  void aSubscriptionThatIsMadeAgainWaitsForTheCallOfItsOldSelf() {
    Engine node = cluster.start();
    node.subscribe(
        cluster.consumer(
            "mail",
            attempts -> {
              node.unsubscribe("mail");
              node.subscribe(cluster.recording("mail", seen));
              cluster.runFor(3000);
              seen.add("old " + attempts.get(0).id());
            }));
    cluster.publish(node, "k-0", "k-1");
    cluster.runFor(10_000);
    assertThat(seen).containsExactly("old k-0", "k-1");
  }

  @Test
  void noCallStartsAfterAnUnsubscribe() {
    Engine node = cluster.with("concurrency", "1").start();
    node.subscribe(
        cluster.consumer(
            "mail",
            attempts -> {
              seen.add(attempts.get(0).id());
              node.unsubscribe("mail");
            }));
    cluster.publish(node, "a", "b");
    cluster.runFor(3000);
    assertThat(seen).containsExactly("a");
  }

  @Test
  void aSubscriptionCannotTakeAFormerNameOfADeployedConsumer() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    var twin =
        cluster.consumer(
            Samples.registration("post", "mail"), new TestRoute(false, false, attempts -> {}));
    assertThatThrownBy(() -> node.subscribe(twin)).hasMessageContaining("are one in the database");
  }

  @Test
  void aConsumerStandsStillAtAHoleInTheLog() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    cluster.answers.put("read", List.of());
    cluster.publish(node, "k-0", "k-1");
    cluster.runFor(10_000);
    assertThat(node.admin().status("mail")).extracting(ConsumerStatus::pending).isEqualTo(2L);
    assertThat(cluster.storeCalls.get("read")).isLessThan(15);
    cluster.answers.clear();
    cluster.within(1100, () -> seen.equals(List.of("k-0", "k-1")));
  }

  @Test
  void whatFinishedBesideARunningCallIsSavedAsSoonAsAHandoverBegins() {
    List<String> keys = keysOf(0, 5).toList();
    Engine operator = cluster.start();
    var node = new AtomicReference<Engine>();
    node.set(
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  if (attempts.get(0).id().equals(keys.get(0))) {
                    cluster.runFor(100);
                    operator.admin().pause("mail");
                    cluster.runFor(200);
                    cluster.kill(node.get());
                  }
                })));
    cluster.publish(node.get(), keys.stream());
    cluster.runFor(1000);
    cluster.start(cluster.recording("mail", seen)).admin().resume("mail");
    cluster.runFor(15_000);
    assertThat(seen).containsExactly(keys.get(0));
  }

  @Test
  void aFullWindowThatIsHandedOverLeavesItsRoomFree() {
    Engine node = cluster.start(cluster.recording("mail", seen));
    cluster.timeline.holdWorkers(true);
    cluster.publish(node, ids("k%d", 5000));
    cluster.runFor(100);
    node.admin().pause("mail");
    cluster.runFor(100);
    cluster.timeline.holdWorkers(false);
    node.admin().resume("mail");
    cluster.within(100, () -> seen.size() == 5000);
  }
}
