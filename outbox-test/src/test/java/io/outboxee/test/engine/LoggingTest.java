package io.outboxee.test.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.PermanentFailure;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the engine tells an operator, and how seldom. */
class LoggingTest {

  private final Cluster cluster = new Cluster();
  private final List<String> lines = new ArrayList<>();
  private final List<Logger> logs =
      Stream.of("delivery.FailureLog", "loop.Outage", "cluster.Orphans")
          .map(name -> Logger.getLogger("io.outboxee.internal.engine." + name))
          .toList();

  @BeforeEach
  void listen() {
    for (Logger log : logs) {
      log.setLevel(Level.INFO);
      log.setFilter(record -> !lines.add(record.getMessage()));
    }
  }

  @AfterEach
  void stopListening() {
    for (Logger log : logs) {
      log.setLevel(null);
      log.setFilter(null);
    }
  }

  @Test
  void failuresOfOneKindAreOneLineInTenSeconds() {
    Engine node =
        cluster.start(
            cluster.consumer(
                "mail",
                attempts -> {
                  throw new PermanentFailure("No such address");
                }));
    cluster.publish(node, "a", "b", "c");
    cluster.runFor(10_000);
    cluster.publish(node, "d");
    cluster.runFor(1000);
    assertThat(lines)
        .satisfiesExactly(
            first -> assertThat(first).contains("Consumer mail", "at position 1. It is dead"),
            second -> assertThat(second).contains("at position 4. It is dead"));
  }

  @Test
  void aCallThatTimesOutIsLoggedWhileItStillRuns() {
    List<String> meanwhile = new ArrayList<>();
    Engine node =
        cluster
            .with("timeout", "3s")
            .start(
                cluster.consumer(
                    "mail",
                    attempts -> {
                      if (attempts.get(0).attempt() == 1) {
                        cluster.runFor(20_000);
                        meanwhile.addAll(lines);
                        throw new InterruptedException();
                      }
                    }));
    cluster.publish(node, "a");
    cluster.runFor(30_000);
    assertThat(lines)
        .isEqualTo(meanwhile)
        .singleElement()
        .asString()
        .endsWith("It will be retried.");
  }

  @Test
  void anOutageIsItsStartAndItsEndWithTwoTriesASecondBetween() {
    cluster.start(cluster.recording("mail", new ArrayList<>()));
    cluster.runFor(1000);
    cluster.storeCalls.clear();
    cluster.failing.add("head");
    cluster.runFor(10_000);
    assertThat(cluster.storeCalls.get("head")).isBetween(18, 22);
    cluster.failing.clear();
    cluster.runFor(2000);
    assertThat(lines).hasSize(1);
    cluster.runFor(2000);
    assertThat(lines)
        .containsExactly(
            "The outbox cannot use its database, and keeps trying: Refused",
            "The outbox can use its database again");
  }

  @Test
  void aConsumerThatNoNodeRunsIsReportedOnceAndNotDuringARestart() {
    ConsumerSpec mail = cluster.consumer("mail", attempts -> {});
    cluster.start(cluster.consumer("audit", attempts -> {}));
    cluster.start(mail).stop();
    cluster.runFor(60_000);
    Engine again = cluster.start(mail);
    cluster.runFor(180_000);
    assertThat(lines).isEmpty();

    again.stop();
    cluster.runFor(180_000);
    cluster.start().stop();
    cluster.runFor(180_000);
    assertThat(lines).singleElement().asString().contains("No node runs consumer mail", "formerly");
  }
}
