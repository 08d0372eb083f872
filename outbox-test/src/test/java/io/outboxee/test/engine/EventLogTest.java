package io.outboxee.test.engine;

import static io.outboxee.test.engine.Cluster.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Mark;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class EventLogTest {

  private final Cluster cluster = new Cluster();

  @Test
  void aFollowerStartsAtTheEndAndGetsEveryLaterEventAtOnceUntilItLeaves() {
    Engine node = cluster.start();
    cluster.publish(node, "before");
    cluster.runFor(1050);
    Follower follower = Follower.of(node);
    cluster.runFor(0);
    assertThat(follower.moves).extracting(Mark::position).containsExactly(1L);

    cluster.publish(node, ids("k%d", 2500));
    cluster.runFor(0);
    node.log().unfollow(follower);
    cluster.publish(node, "after");
    cluster.runFor(1000);

    assertThat(follower.ids).isEqualTo(ids("k%d", 2500).toList());
  }

  @Test
  void aConsumerHasFinishedOnlyWhatLiesBeforeItsFirstRetry() {
    Engine node = cluster.start(cluster.refusing("mail", "c", new IOException("Down")));
    cluster.publish(node, "a", "b", "c", "d", "e");
    cluster.runFor(1000);
    assertThat(finishedByMail(node)).isEqualTo(2);
  }

  @Test
  void itsPositionDoesNotWaitForANodeThatHasHadNoEventsOfIt() {
    Engine node = cluster.start(cluster.consumer("mail", attempts -> {}));
    cluster.start(cluster.consumer("mail", attempts -> {}));
    cluster.runFor(5000);

    cluster.publish(node, "a-1", "a-2");
    cluster.runFor(1500);

    assertThat(finishedByMail(node)).isEqualTo(2);
  }

  @Test
  void butForAnEventThatNoCursorHasPassed() {
    Engine node = cluster.start(cluster.consumer("mail", attempts -> {}));
    cluster.publish(node, "a");
    cluster.runFor(1000);
    node.admin().pause("mail");

    cluster.publish(node, "b", "c");
    cluster.runFor(1000);

    assertThat(finishedByMail(node)).isOne();
  }

  private long finishedByMail(Engine node) {
    CompletableFuture<Mark> finished = node.log().finishedBy("mail");
    cluster.within(0, finished::isDone);
    return finished.join().position();
  }
}
