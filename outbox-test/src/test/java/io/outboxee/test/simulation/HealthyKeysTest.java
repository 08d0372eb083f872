package io.outboxee.test.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.test.simulation.Traffic.Behaviour;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Failures on some keys do not hold up the rest. The clock is virtual, so the times are what the
 * policy allows, without the cost of the database.
 */
class HealthyKeysTest {

  private static final long BOUND = 5000;

  private static final java.util.logging.Logger ENGINE_LOG =
      java.util.logging.Logger.getLogger("io.outboxee");

  private final Traffic traffic = new Traffic(1);

  @BeforeAll
  static void silenceTheEngine() {
    ENGINE_LOG.setLevel(java.util.logging.Level.OFF);
  }

  @AfterAll
  static void restoreTheLog() {
    ENGINE_LOG.setLevel(null);
  }

  @AfterEach
  void close() {
    traffic.close();
  }

  private void assertAllArriveInTime() {
    traffic.timeline.runFor(BOUND);
    assertThat(traffic.longestWait()).isLessThan(BOUND);
    assertThat(traffic.waiting()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"30, 100", "2000, 1", "6000, 100", "20000, 100", "6000, 5000"})
  void healthyEventsGetPastPoison(int poison, int healthy) {
    traffic.publish(poison, Behaviour.POISON);
    traffic.publish(healthy, Behaviour.HEALTHY);

    assertAllArriveInTime();
  }

  @Test
  void alsoIfTheyComeLongAfterIt() {
    traffic.publish(6000, Behaviour.POISON);
    traffic.timeline.runFor(120_000);

    traffic.trickle(List.of(Behaviour.HEALTHY), 7000, 60_000);

    assertAllArriveInTime();
  }

  @ParameterizedTest
  @CsvSource({"5, 0", "50, 0", "50, 900", "50, 1500", "500, 1500", "50, 30000"})
  void healthyEventsGetPastLongQueuesBehindPoison(int keys, long millisLater) {
    traffic.publish(Collections.nCopies(keys, Behaviour.POISON), index -> "sick" + index);
    traffic.publish(3000, Behaviour.POISON);
    traffic.publish(Collections.nCopies(6000, Behaviour.POISON), index -> "sick" + index % keys);
    traffic.timeline.runFor(millisLater);

    traffic.trickle(List.of(Behaviour.HEALTHY), 100, 3000);

    assertAllArriveInTime();
  }

  @Test
  void healthyEventsGetPastSlowFailures() {
    traffic.publish(60, Behaviour.failingAfter(3000));

    traffic.trickle(List.of(Behaviour.HEALTHY), 500, 113_000);

    assertAllArriveInTime();
  }

  @Test
  void healthyEventsFlowAgainAfterABlipAlthoughTheNewestIsAlwaysPoison() {
    List<Behaviour> pair = List.of(Behaviour.HEALTHY, Behaviour.POISON);
    traffic.trickle(pair, 50, 2000);
    traffic.downUntil = traffic.timeline.now() + 2000;

    traffic.trickle(pair, 50, 20_000);

    assertAllArriveInTime();
  }

  @ParameterizedTest
  @CsvSource({"1, 50", "5, 50", "30, 50", "1, 5"})
  void alsoIfAllHealthyEventsAreOnAFewKeys(int keys, long gap) {
    for (int sent = 0; sent * gap < 22_000; sent++) {
      if (sent * gap == 2000) {
        traffic.downUntil = traffic.timeline.now() + 2000;
      }
      List<String> pair = List.of("account" + sent % keys, "sick" + sent);
      traffic.publish(List.of(Behaviour.HEALTHY, Behaviour.POISON), pair::get);
      traffic.timeline.runFor(gap);
    }

    assertAllArriveInTime();
  }

  @Test
  void anOutageSpendsFewAttemptsAndParksLittle() {
    traffic.downUntil = 600_000;
    traffic.publish(100_000, Behaviour.HEALTHY);

    traffic.timeline.runFor(traffic.downUntil);

    assertThat(traffic.failures).isBetween(20, 999);
    assertThat(traffic.engine.admin().status("mail").parked()).isLessThan(3100);
    assertAllArriveInTime();
    assertThat(traffic.calls - traffic.failures).isEqualTo(100_000);
  }

  @Test
  void aBacklogOnFewKeysIsParkedOnlyOnceAnotherKeyWaitsBehindIt() {
    traffic.publish(Collections.nCopies(20_000, new Behaviour(20, null)), index -> "k" + index % 4);
    traffic.timeline.runFor(20_000);
    assertThat(traffic.engine.admin().status("mail").parked()).isZero();

    traffic.publish(1, Behaviour.HEALTHY);

    assertAllArriveInTime();
    assertThat(traffic.engine.admin().causes("mail")).isEmpty();
  }

  /** {@code -Dsimulation.seed=N} replays one mix. */
  @Test
  void noMixOfPoisonSlowFailuresBlipsAndBurstsHoldsAHealthyKeyUp() {
    Long only = Long.getLong("simulation.seed");
    List<String> failures =
        (only == null
                ? LongStream.range(0, Long.getLong("simulation.mixes", 8))
                : LongStream.of(only))
            .parallel()
            .mapToObj(seed -> Map.entry(seed, longestWaitIn(seed)))
            .filter(wait -> wait.getValue() >= BOUND)
            .map(wait -> "-Dsimulation.seed=%d: %d ms".formatted(wait.getKey(), wait.getValue()))
            .toList();

    assertThat(failures).isEmpty();
  }

  /**
   * Each kind of trouble is followed by healthy traffic. None is published so that it is buried in
   * nothing but failures, since that is the guarantee's limit.
   */
  private static long longestWaitIn(long seed) {
    var random = new SplittableRandom(seed);
    try (var traffic = new Traffic(seed)) {
      for (int round = 0; round < 4; round++) {
        switch (random.nextInt(5)) {
          case 0 -> traffic.publish(random.nextInt(1, 4000), Behaviour.POISON);
          case 1 ->
              traffic.publish(
                  random.nextInt(1, 100), Behaviour.failingAfter(random.nextLong(2000)));
          case 2 -> traffic.downUntil = traffic.timeline.now() + random.nextLong(2000);
          case 3 -> {
            int keys = random.nextInt(1, 100);
            traffic.publish(
                Collections.nCopies(random.nextInt(1, 6000), Behaviour.POISON),
                index -> "sick" + index % keys);
          }
          default -> traffic.publish(random.nextInt(1, 3000), Behaviour.HEALTHY);
        }
        List<Behaviour> events =
            random.nextBoolean()
                ? List.of(Behaviour.HEALTHY)
                : List.of(Behaviour.HEALTHY, Behaviour.POISON);
        traffic.trickle(events, random.nextLong(50, 1000), 8000);
        traffic.timeline.runFor(BOUND);
      }
      return traffic.longestWait();
    }
  }
}
