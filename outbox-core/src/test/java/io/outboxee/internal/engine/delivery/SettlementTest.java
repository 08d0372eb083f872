package io.outboxee.internal.engine.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.PermanentFailure;
import io.outboxee.RetryLater;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.internal.engine.delivery.Outcome.Verdict;
import io.outboxee.spi.store.Checkpoint.Change;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What each outcome of a call means for its event. */
class SettlementTest extends Scene {

  private Change after(Throwable thrown, int earlierAttempts) {
    return after(Outcome.thrown(thrown), earlierAttempts);
  }

  private Change after(Outcome outcome, int earlierAttempts) {
    Window window = window(1, "retry.max-attempts", "4");
    park(window, event(1, 'a'), earlierAttempts, 0);
    run(outcome, 0);
    return save(window).changes().get(0);
  }

  @Test
  void aFailureSpendsAnAttemptAndTheLastOneIsFatal() {
    Change third = after(new IllegalStateException("Broken"), 2);

    assertThat(third.state()).hasToString("RETRYING");
    assertThat(third.attempts()).isEqualTo(3);
    assertThat(third.delay()).isBetween(4000L, 5000L);
    assertThat(third.error()).contains("IllegalStateException: Broken");
    assertThat(after(FAILED, 3).state()).hasToString("DEAD");
  }

  @Test
  void theConsumerMayAskForALongerWaitOrForNoRetryFromInsideAnyException() {
    var later = new RuntimeException(new RetryLater("Busy", Duration.ofHours(2)));
    var never = new RuntimeException(new PermanentFailure("No"));

    assertThat(after(later, 0).delay()).isEqualTo(7_200_000);
    assertThat(after(never, 0).state()).hasToString("DEAD");
  }

  @Test
  void causesThatFormACircleAreAPlainFailure() {
    var inner = new RuntimeException();
    var outer = new RuntimeException(inner);
    inner.initCause(outer);

    assertThat(Outcome.thrown(outer).verdict()).isEqualTo(Verdict.FAILED);
  }

  @Test
  void aLongErrorKeepsItsBeginningAndItsRootCause() {
    var huge = new RuntimeException("First" + "x".repeat(50_000), new RuntimeException("Root"));

    assertThat(after(huge, 0).error()).contains("First", "...", "Root").hasSize(16_005);
  }

  @Test
  void aCallThatCouldNotBeMadeIsRepeatedInASecondForNothing() {
    Change change = after(Outcome.of(Verdict.POSTPONED, new IllegalStateException()), 3);

    assertThat(change.state()).hasToString("RETRYING");
    assertThat(change.attempts()).isEqualTo(3);
    assertThat(change.delay()).isEqualTo(1000);
  }

  @Test
  void eventsForAnotherVersionAreSpreadOutUpToFiveMinutes() {
    Outcome tooNew = Outcome.thrown(new UnreadableEvent("Too new", true, null));
    Window window = window(1);
    log(window, plain, "abcd");

    run(3, tooNew);
    window.otherVersionAt = now + 299_995;
    run(1, tooNew);

    assertThat(save(window).changes())
        .extracting(Change::delay)
        .containsExactly(5000L, 5010L, 5020L, 305_000L);
  }

  @Test
  void aFailedBatchCostsNoAttemptEvenIfItWasParkedAsRunning() {
    Window window = window(1);
    log(window, batched, "ab");
    Call batch = calls.start(now);
    now += 5000;
    assertThat(changes(save(window))).containsExactly("1 RUNNING 0 1", "2 RUNNING 0 1");

    calls.end(batch, FAILED, now);

    assertThat(positionsIn(calls.start(now))).hasSize(1);
    now += 100;
    assertThat(changes(save(window))).singleElement().asString().endsWith("RUNNING 1 1");
  }

  @Test
  void anEventThatFailsAheadOfItsTurnLeavesNoTrace() {
    Window window = window(1);
    window.offerAhead(Item.of(event(2, 'b'), plain));
    policy.consider(window);

    run(FAILED, 0);

    assertThat(save(window).changes()).isEmpty();
    log(window, plain, "ab");
    assertThat(run(2, Outcome.DONE)).containsExactlyInAnyOrder(1L, 2L);
  }
}
