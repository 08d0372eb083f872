package io.outboxee.internal.engine.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Events that may have ended a JVM run alone, and only once their attempt is saved. */
class SuspectsTest extends Scene {

  private Window afterCrashes(int crashes, int concurrency) {
    Window window = window(concurrency);
    var partition =
        new Partition(new Cursor(1, 0, 1, 1, 0, crashes), Set.of(), time -> time < leaseEndsAt);
    window.own(partition);
    suspects.examine(window, partition, 5);
    log(window, plain, "abcdef");
    return window;
  }

  private Checkpoint saveTheAttempt(Window window) {
    assertThat(suspects.awaitsSave()).isTrue();
    suspects.saving();
    Checkpoint checkpoint = save(window);
    suspects.saved();
    return checkpoint;
  }

  private Call startSuspect(Window window) {
    assertThat(calls.start(now)).isNull();
    saveTheAttempt(window);
    return calls.start(now);
  }

  @Test
  void oneCrashMakesNoSuspects() {
    afterCrashes(1, 2);

    assertThat(positions(startAll())).containsExactly(1L, 2L);
  }

  @Test
  void afterTwoTheBacklogRunsOneByOneBesideNewEvents() {
    Window window = afterCrashes(2, 8);

    assertThat(positions(startAll())).containsExactly(6L);
    assertThat(calls.canStartOne(now)).isFalse();
    assertThat(changes(saveTheAttempt(window))).containsExactly("1 RUNNING 1 2");
    assertThat(calls.canStartOne(now)).isTrue();
    assertThat(positions(startAll())).containsExactly(1L);
  }

  @Test
  void aSuspectThatHangsKeepsTheNextWaitingForOnePeriod() {
    Window window = afterCrashes(2, 8);
    startAll();
    saveTheAttempt(window);
    startAll();

    assertThat(pause()).isEqualTo(10_000);
  }

  @Test
  void theInquiryEndsAfterAPeriodAndAsManyCallsAsCouldHaveBeenRunning() {
    Window window = afterCrashes(2, 1);
    calls.end(startSuspect(window), Outcome.DONE, now);
    now += 9999;
    calls.end(startSuspect(window), Outcome.DONE, now);
    now++;
    calls.end(startSuspect(window), Outcome.DONE, now);

    assertThat(run(3, Outcome.DONE)).containsExactly(4L, 5L, 6L);
  }

  @Test
  void anEventWhoseNodeDiedTwiceIsASuspectWhereverItGoes() {
    Window window = window(1);
    park(window, event(1, 'a'), 2, 2);

    assertThat(startSuspect(window).isSuspect()).isTrue();
  }

  @Test
  void aSuspectDoesNotStartIfTheLeaseRanOutWhileItsAttemptWasSaved() {
    Window window = afterCrashes(2, 1);
    startAll();
    saveTheAttempt(window);
    leaseEndsAt = now;

    assertThat(startAll()).isEmpty();
    assertThat(changes(save(window))).containsExactly("1 RETRYING 0 0");
  }
}
