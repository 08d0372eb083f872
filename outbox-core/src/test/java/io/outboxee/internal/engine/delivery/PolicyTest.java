package io.outboxee.internal.engine.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.PermanentFailure;
import io.outboxee.internal.engine.delivery.Call.Phase;
import io.outboxee.internal.engine.delivery.Demand.Beyond;
import io.outboxee.internal.engine.loop.Alarm;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of scheduling. */
class PolicyTest extends Scene {

  @Test
  void aConsumerThatIsWellTakesTheOldestEventsUpToItsConcurrency() {
    log(window(3), plain, 1, 9);

    assertThat(positions(startAll())).containsExactly(1L, 2L, 3L);
  }

  @Test
  void retriesGetHalfOfTheCallsAndAllThatAreLeft() {
    Window window = window(6);
    retries(window, 1, 9);
    log(window, plain, 10, 11);

    assertThat(positions(startAll())).containsExactly(1L, 10L, 2L, 11L, 3L, 4L);
  }

  @Test
  void aSlowRetryIsPaidForInTime() {
    Window window = window(1);
    retries(window, 1, 2);
    log(window, plain, 3, 9);

    assertThat(run(Outcome.DONE, 50)).isEqualTo(1);

    assertThat(Stream.generate(() -> run(Outcome.DONE, 20)).limit(4))
        .containsExactly(3L, 4L, 5L, 2L);
  }

  @Test
  void aSlowFailureGivesTheNewestEventsAShareForTwiceItsTime() {
    log(window(2), plain, 1, 9);

    run(FAILED, 3000);
    now += 5999;
    List<Call> troubled = startAll();
    troubled.forEach(call -> calls.end(call, Outcome.DONE, now));
    now++;

    assertThat(positions(troubled)).containsExactly(9L, 2L);
    assertThat(positions(startAll())).containsExactly(3L, 4L);
  }

  @Test
  void twentyFailuresInARowLeaveOnlyProbesFromBothEndsWithGrowingPauses() {
    log(window(8), plain, 1, 100);
    run(20, FAILED);
    List<Long> pauses = new ArrayList<>();
    List<Long> probes = new ArrayList<>();

    for (int probe = 0; probe < 12; probe++) {
      pauses.add(pause());
      probes.add(run(FAILED, 0));
    }

    assertThat(probes).startsWith(100L, 21L, 99L, 22L);
    assertThat(pauses).isSorted().startsWith(250L, 312L).endsWith(2000L, 2000L);
  }

  @Test
  void failuresThatAreTheEventsOwnAreNoOutage() {
    log(window(1), plain, 1, 100);

    assertThat(run(100, Outcome.thrown(new PermanentFailure("No")))).hasSize(100).contains(100L);
  }

  @Test
  void neitherAreRetriesThatFail() {
    retries(window(1), 1, 100);

    assertThat(run(100, FAILED)).isSorted().hasSize(100);
  }

  @Test
  void anOutageThatEndedInASuccessIsBelievedLaterTheNextTimeButNotForEver() {
    log(window(1), plain, 1, 1999);
    List<Integer> tolerated = new ArrayList<>();

    for (int outage = 0; outage < 8; outage++) {
      now += outage == 7 ? 60_000 : 0;
      int failures = 0;
      for (; policy.next(now) != null; failures++) {
        run(FAILED, 0);
      }
      tolerated.add(failures);
      pause();
      run(Outcome.DONE, 0);
    }

    assertThat(tolerated).containsExactly(20, 40, 80, 160, 320, 640, 640, 20);
  }

  @Test
  void aWindowIsParkedOnlyIfItsNewestFailWhileOneBeyondItHasSucceeded() {
    Window window = window(1);
    log(window, plain, 1, 2000);
    assertThat(Policy.beyond(window, now)).isEqualTo(Beyond.WAIT);
    run(20, FAILED);
    assertThat(Policy.beyond(window, now)).isEqualTo(Beyond.TRY_THE_NEWEST);

    window.offerAhead(Item.of(event(9000), plain));
    pause();
    assertThat(run(Outcome.DONE, 0)).isEqualTo(9000);
    assertThat(Policy.beyond(window, now)).isEqualTo(Beyond.WAIT);

    run(6, FAILED);
    assertThat(Policy.beyond(window, now)).isEqualTo(Beyond.PARK_THE_WINDOW);

    log(window, plain, 2001, 2002);
    assertThat(Policy.beyond(window, now)).isEqualTo(Beyond.WAIT);
  }

  @Test
  void retriesThatHoldUpLaterEventsAreProbedTooAndTheLeastTriedFirst() {
    Window window = window(1);
    log(window, plain, 11, 100);
    run(20, FAILED);
    retries(window, 1, 2);
    window.offerParked(List.of(retry(3, 2, false), retry(4, 1, false)));

    List<Long> pauses = new ArrayList<>();
    List<Long> probes = new ArrayList<>();
    for (int probe = 0; probe < 6; probe++) {
      pauses.add(pause());
      probes.add(run(FAILED, 0));
    }

    assertThat(probes).containsExactly(4L, 100L, 3L, 31L, 99L, 32L);
    assertThat(pauses).startsWith(0L, 250L, 0L, 312L);
  }

  @Test
  void aWindowOfNothingButRetriesGoesOnWhileHealthyEventsWaitBeyondIt() {
    Window window = window(1);
    window.offerAhead(Item.of(event(9000), plain));
    policy.consider(window);
    run(Outcome.DONE, 0);
    for (long position = 11; position <= 30; position++) {
      log(window, plain, position, position);
      run(FAILED, 0);
    }

    retries(window, 1, 3);

    assertThat(policy.next(now)).isNotNull();
    assertThat(run(3, FAILED)).containsExactly(1L, 2L, 3L);
  }

  @Test
  void consumersGiveWayWhileThePoolIsShortAndComeBackStepByStep() {
    log(window(8), transactional, 1, 100);
    List<Call> started = startAll();
    started.forEach(call -> call.phase = Phase.CONNECTING);
    for (Call holding : started.subList(0, 4)) {
      holding.phase = Phase.CONSUMING;
      holding.transaction = idleReceipts();
    }

    calls.watchThePool(now + 249);
    assertThat(transactions.limit()).isEqualTo(8);
    calls.watchThePool(now += 250);
    started.forEach(call -> calls.end(call, Outcome.DONE, now));
    assertThat(startAll()).hasSize(2);

    calls.watchThePool(now += 4999);
    assertThat(startAll()).isEmpty();
    calls.watchThePool(now += 1);
    assertThat(startAll()).hasSize(3);
    calls.watchThePool(now += 5000);
    assertThat(startAll()).hasSize(3);
  }

  @Test
  void aPoolThatStaysShortIsTriedLessAndLessOften() {
    List<Long> pauses = new ArrayList<>();

    for (int round = 0; round < 6; round++) {
      long start = now;
      transactions.poolIsShort(3, now);
      while (transactions.limit() == 1) {
        transactions.poolSuffices(now += 1000);
      }
      pauses.add((now - start) / 1000);
    }

    assertThat(pauses).containsExactly(5L, 10L, 20L, 40L, 60L, 60L);
  }

  @Test
  void aShortPoolStillLeavesATransactionBesideAConsumerThatHangs() {
    log(window(8), transactional, 1, 9);
    Window other = window(8);
    transactions.poolIsShort(1, now);

    assertThat(startAll()).hasSize(1);
    log(other, transactional, 1, 9);
    assertThat(startAll()).extracting(call -> call.window).containsExactly(other);
  }

  @Test
  void aRoundOfProbesTriesThreeOfTheNewestIfTheLogHasGrown() {
    Window window = window(1);
    log(window, plain, 1, 100);
    window.demand(1 << 30, 100, false, now);
    run(20, FAILED);

    List<Long> pauses = new ArrayList<>();
    List<Long> probes = new ArrayList<>();
    for (int probe = 0; probe < 6; probe++) {
      var alarm = new Alarm();
      policy.wakeForProbes(now, alarm);
      pauses.add(alarm.millisFrom(now));
      assertThat(pause()).isEqualTo(pauses.get(probe));
      probes.add(run(FAILED, 0));
    }

    assertThat(probes).containsExactly(100L, 98L, 99L, 21L, 97L, 22L);
    assertThat(pauses).containsExactly(250L, 50L, 50L, 312L, 390L, 488L);
  }

  @Test
  void troubleLastsTenSecondsAfterTwentyRefusalsOrAfterAnOutage() {
    Window refusing = window(1);
    log(refusing, plain, 1, 20);
    run(19, Outcome.thrown(new PermanentFailure("No")));
    assertThat(refusing.health.isTroubled(now)).isFalse();
    run(1, Outcome.thrown(new PermanentFailure("No")));
    assertTroubledForTenSeconds(refusing);

    Window down = window(1);
    log(down, plain, 1, 21);
    run(20, FAILED);
    now += 20_000;
    run(Outcome.DONE, 0);
    assertTroubledForTenSeconds(down);
  }

  @Test
  void overtakingEndsWhenTheWindowReachesTheHealthyEventOrTheEndOfTheLog() {
    for (boolean byReading : List.of(true, false)) {
      Window window = window(1);
      window.offerAhead(Item.of(event(50), plain));
      policy.consider(window);
      run(Outcome.DONE, 0);
      window.offerLogged(List.of(), Set.of(), 49, now);
      window.demand(1 << 30, 50, false, now);
      assertThat(window.health.isOvertaking()).isTrue();

      if (byReading) {
        window.offerLogged(List.of(), Set.of(), 50, now);
      } else {
        window.demand(1 << 30, 49, false, now);
      }

      assertTroubledForTenSeconds(window);
    }
  }

  private void assertTroubledForTenSeconds(Window window) {
    assertThat(window.health.isTroubled(now + 9999)).isTrue();
    assertThat(window.health.isTroubled(now + 10_000)).isFalse();
  }

  @Test
  void consumersTakeTurns() {
    List<Window> windows = List.of(window(2), window(2));
    windows.forEach(window -> log(window, plain, 1, 9));

    assertThat(startAll()).map(call -> windows.indexOf(call.window)).containsExactly(0, 1, 0, 1);
  }

  @Test
  void aConsumerLeavesTheShareOfAnotherOnlyWhileThatIsBusy() {
    Window greedy = window(8);
    Window other = window(1);
    log(greedy, transactional, 1, 100);
    List<Call> besideAnIdleOne = startAll();
    besideAnIdleOne.forEach(call -> calls.end(call, Outcome.DONE, now));
    log(other, transactional, 1, 1);

    List<Call> besideABusyOne = startAll();

    assertThat(besideAnIdleOne).hasSize(7);
    assertThat(besideABusyOne).filteredOn(call -> call.window == greedy).hasSize(4);
  }

  @Test
  void oneThatIsDownKeepsNoShare() {
    Window down = window(1);
    log(down, transactional, 1, 100);
    run(20, FAILED);

    log(window(8), transactional, 1, 100);

    assertThat(startAll()).hasSize(7);
  }
}
