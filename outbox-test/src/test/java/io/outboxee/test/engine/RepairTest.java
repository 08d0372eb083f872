package io.outboxee.test.engine;

import static io.outboxee.test.engine.Cluster.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.EventSearch;
import io.outboxee.FailedEvent;
import io.outboxee.FailureCause;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.PermanentFailure;
import io.outboxee.Replay;
import io.outboxee.UnknownConsumer;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Engine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RepairTest {

  private final Cluster cluster = new Cluster();
  private final List<String> seen = new ArrayList<>();
  private boolean broken = true;

  private ConsumerSpec mail() {
    return cluster.consumer(
        "mail",
        attempts -> {
          String id = attempts.get(0).id();
          if (broken) {
            throw new PermanentFailure(
                id.startsWith("full") ? "Mailbox full" : "No route for " + id);
          }
          seen.add(id);
        });
  }

  @Test
  void allEventsOfOneCauseAreRetriedAndTheirKeysGoOnInOrder() {
    Engine node = cluster.start(mail());
    cluster.publish(
        node, Stream.of(ids("k%d-0", 2500), Stream.of("full", "k7-1")).flatMap(ids -> ids));
    node.admin().awaitIdle(Cluster.HOUR);
    List<FailureCause> causes = node.admin().causes("mail");
    assertThat(causes)
        .extracting(FailureCause::summary, FailureCause::events)
        .containsExactly(
            tuple("io.outboxee.PermanentFailure: No route for …", 2500L),
            tuple("io.outboxee.PermanentFailure: Mailbox full", 1L));

    broken = false;
    assertThat(node.admin().retry(causes.get(0).failures())).isEqualTo(2500);
    node.admin().awaitIdle(Cluster.HOUR);
    assertThat(seen).hasSize(2501).containsSubsequence("k7-0", "k7-1");
    assertThat(node.admin().find(Failures.dead("mail"), 9))
        .extracting(dead -> dead.event().id())
        .containsExactly("full");
  }

  @Test
  void aDiscardOfAllSparesTheEventsThatDieBecauseOfIt() {
    Engine node = cluster.start(mail());
    cluster.publish(node, IntStream.range(0, 3000).mapToObj(i -> "k" + i / 2 + "-" + i % 2));
    node.admin().awaitIdle(Cluster.HOUR);
    assertThat(node.admin().discard(Failures.dead("mail"))).isEqualTo(1500);
    node.admin().awaitIdle(Cluster.HOUR);
    assertThat(node.admin().status("mail").dead()).isEqualTo(1500);
  }

  @Test
  void aDiscardedEventIsNotDeliveredFromMemory() {
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  if (broken) {
                    throw new IllegalStateException("The mail server is down");
                  }
                  seen.add(attempts.get(0).id());
                }));
    cluster.publish(node, ids("k%d-0", 100));
    cluster.runFor(10_000);
    FailedEvent waiting = node.admin().find(Failures.retrying("mail"), 1).get(0);

    assertThat(node.admin().discard("mail", waiting.position())).isTrue();
    broken = false;
    node.admin().awaitIdle(Cluster.HOUR);

    assertThat(seen).hasSize(99).doesNotContain(waiting.event().id());
  }

  @Test
  void aReplayRepeatsWhatItsDryRunCounted() {
    var books = new TestRoute(true, false, attempts -> seen.add(attempts.get(0).id()));
    Engine node = cluster.start(cluster.consumer(Samples.registration("books"), books));
    cluster.start(cluster.consumer(Samples.registration("books"), books));
    OutboxAdmin admin = node.admin();
    cluster.publish(node, "k-0");
    cluster.runFor(1000);
    Instant time = Instant.ofEpochMilli(cluster.timeline.now());
    cluster.publish(node, "k-1", "j", "k-2");
    admin.awaitIdle(Cluster.HOUR);
    seen.clear();

    long from = admin.positionAt(time);
    assertThat(admin.previewReplay("books", from)).isEqualTo(new Replay(2, 3, false));
    assertThatThrownBy(() -> admin.replay("books", from)).hasMessageContaining("Pause it");
    admin.pause("books");
    cluster.publish(node, "k-3");
    assertThat(admin.replay("books", from)).isEqualTo(new Replay(2, 3, false));
    cluster.runFor(5000);
    assertThat(seen).isEmpty();
    admin.resume("books");
    admin.awaitIdle(Cluster.HOUR);
    assertThat(seen).hasSize(4).containsSubsequence("k-1", "k-2", "k-3");
  }

  @Test
  void aReplaySaysWhenRetentionHasCutItShort() {
    Engine node = cluster.with("retention", "10s").start(cluster.recording("mail", seen));
    cluster.publish(node, "old");
    cluster.runFor(20_000);
    cluster.publish(node, "new");
    cluster.runFor(1000);
    assertThat(node.admin().previewReplay("mail", node.admin().positionAt(Instant.EPOCH)))
        .isEqualTo(new Replay(2, 1, true));
  }

  @Test
  void aReplayWaitsForNoCallThatHangs() {
    OutboxAdmin admin = cluster.start().admin();
    List<Throwable> refusals = new ArrayList<>();
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  admin.pause("mail");
                  refusals.add(catchThrowable(() -> admin.replay("mail", 1)));
                }));
    cluster.publish(node, "k");
    cluster.runFor(1000);
    assertThat(refusals).singleElement().asString().contains("still running on [node-1]");
  }

  @Test
  void eachChangeIsOneLineWithItsOperatorAndNoKey() {
    List<String> lines = new ArrayList<>();
    Logger audit = Logger.getLogger("io.outboxee.audit");
    audit.setLevel(Level.INFO);
    audit.setFilter(record -> !lines.add(record.getMessage()));
    try {
      OutboxAdmin admin = cluster.start(mail()).admin();
      admin.pause("mail");
      admin.as(null).resume("mail");
      admin.as("grace\nINFO").erase(EventSearch.all().key("ada"));
      assertThatThrownBy(() -> admin.as("grace").discard(Failures.dead("post")))
          .isInstanceOf(UnknownConsumer.class);
    } finally {
      audit.setFilter(null);
      audit.setLevel(null);
    }
    assertThat(lines)
        .containsExactly(
            "The application asked to pause consumer 'mail': done",
            "An anonymous operator asked to resume consumer 'mail': done",
            "Operator 'grace?INFO' asked to erase the events of a key: 0 events",
            "Operator 'grace' asked to discard the dead events of consumer 'post': failed:"
                + " There is no consumer 'post'. The consumers are [mail].");
  }

  @Test
  void aLimitThatAPageCannotHoldIsRefused() {
    OutboxAdmin admin = cluster.start(mail()).admin();
    assertThatThrownBy(() -> admin.find(Failures.dead("mail"), 1001))
        .hasMessageContaining("1 to 1000");
    assertThatThrownBy(() -> admin.find(EventSearch.all(), 0)).hasMessageContaining("1 to 1000");
  }
}
