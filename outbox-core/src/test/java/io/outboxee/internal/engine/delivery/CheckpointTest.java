package io.outboxee.internal.engine.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.internal.engine.delivery.Saves.Save;
import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.Settings;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.support.EngineSettings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a partition saves, and when. */
class CheckpointTest extends Scene {

  private Saves saves = saves(Map.of());

  private Saves saves(Map<String, String> settings) {
    return new Saves(EngineSettings.read(Settings.of(settings)), suspects);
  }

  /** Takes what is due of the first partition after a time, and has all of it saved. */
  private List<Checkpoint> dueAfter(long millis, Window window) {
    now += millis;
    List<Save> taken = saves.take(List.of(window), now, new Alarm());
    saves.saved(taken, List.of());
    return taken.stream().map(Save::checkpoint).filter(it -> it.from().partition() == 0).toList();
  }

  private long pauseAfterTaking(Window window) {
    var alarm = new Alarm();
    saves.saved(saves.take(List.of(window), now, alarm), List.of());
    return alarm.millisFrom(now);
  }

  @Test
  void theCursorStopsBeforeTheFirstUnfinishedEvent() {
    Window window = window(3);
    log(window, plain, "abc");
    List<Call> started = startAll();
    calls.end(started.get(0), Outcome.DONE, now);
    calls.end(started.get(2), Outcome.DONE, now);

    Checkpoint checkpoint = save(window);

    assertThat(checkpoint)
        .isEqualTo(new Checkpoint(checkpoint.from(), 1, List.of(), 2, true, false, false));
    assertThat(first(window).takeCheckpoint(now, 5000, false)).isEmpty();
  }

  @Test
  void aFailureIsParkedWithItsKeyAndWithAllThatIsUnfinishedBeforeIt() {
    Window window = window(2);
    log(window, plain, "abbc");

    calls.end(startAll().get(1), FAILED, now);

    Checkpoint checkpoint = save(window);
    assertThat(changes(checkpoint)).containsExactly("1 HELD 0 0", "2 RETRYING 1 0", "3 HELD 0 0");
    assertThat(checkpoint.position()).isEqualTo(3);
  }

  @Test
  void aLongCallIsParkedAsRunningOnceAndItsRowGoesWhenItEnds() {
    Window window = window(1);
    log(window, plain, "aa");
    Call call = calls.start(now);

    assertThat(first(window).takeCheckpoint(now += 4999, 5000, false)).isEmpty();
    now++;
    assertThat(changes(save(window))).containsExactly("1 RUNNING 1 1", "2 HELD 0 0");
    assertThat(first(window).takeCheckpoint(now, 5000, false)).isEmpty();
    calls.end(call, Outcome.DONE, now);
    assertThat(changes(save(window))).containsExactly("1 FINISHED 0 0");
  }

  @Test
  void aParkedEventIsMarkedSoonAndAsAFailureIfItsNodeHasDiedBefore() {
    Window window = window(1);
    park(window, event(1, 'a'), 2, 1);
    save(window);
    calls.start(now);

    assertThat(first(window).takeCheckpoint(now += 99, 5000, false)).isEmpty();
    now++;
    Checkpoint checkpoint = save(window);

    assertThat(changes(checkpoint)).containsExactly("1 RETRYING 3 2");
    assertThat(checkpoint.changes().get(0).delay()).isBetween(4000L, 5000L);
    assertThat(checkpoint.changes().get(0).error()).contains("node died");
  }

  @Test
  void aHandoverPassesWhatIsFinishedAndLetsGoAfterTheLastCall() {
    Window window = window(2);
    log(window, plain, "abc");
    List<Call> started = startAll();
    calls.end(started.get(1), Outcome.DONE, now);
    window.setLeaving(first(window), true);

    assertThat(startAll()).isEmpty();
    Checkpoint during = dueAfter(0, window).get(0);
    calls.end(started.get(0), Outcome.DONE, now);
    Checkpoint last = dueAfter(20, window).get(0);

    assertThat(changes(during)).containsExactly("1 HELD 0 0");
    assertThat(List.of(during.release(), last.release())).containsExactly(false, true);
    assertThat(last.position()).isEqualTo(2);
    assertThat(window.partitions()).hasSize(StoredEvent.PARTITIONS - 1);
  }

  @Test
  void anEventThatWasDeliveredAheadGetsAReceiptUnlessTheCursorHasPassedIt() {
    Window window = window(1);
    window.offerAhead(Item.of(event(2, 'b'), plain));
    policy.consider(window);
    run(Outcome.DONE, 0);
    Checkpoint ahead = save(window);
    window.offerAhead(Item.of(event(3, 'c'), plain));
    policy.consider(window);
    run(Outcome.DONE, 0);

    log(window, plain, "abc");

    assertThat(run(Outcome.DONE, 0)).isOne();
    assertThat(startAll()).isEmpty();
    assertThat(ahead.finishedAhead()).containsExactly(2L);
    assertThat(ahead.delivered()).isOne();
    assertThat(save(window))
        .isEqualTo(new Checkpoint(ahead.to(), 3, List.of(), 2, true, false, true));
  }

  @Test
  void progressIsSavedTwiceASecondOrWhenHurried() {
    Window window = window(1);
    log(window, plain, "abc");
    dueAfter(0, window);
    assertThat(pauseAfterTaking(window)).isEqualTo(500);

    run(Outcome.DONE, 0);
    assertThat(dueAfter(499, window)).isEmpty();
    assertThat(dueAfter(1, window)).hasSize(1);
    run(Outcome.DONE, 0);
    saves.hurry();
    assertThat(pauseAfterTaking(window)).isZero();
    assertThat(first(window).cursor().position()).isEqualTo(2);
  }

  @Test
  void failuresAreSavedAtOnceAndThenEveryTwentyMilliseconds() {
    Window window = window(1);
    dueAfter(0, window);
    log(window, plain, "abc");

    run(FAILED, 0);
    assertThat(dueAfter(0, window)).hasSize(1);
    run(FAILED, 0);
    assertThat(pauseAfterTaking(window)).isEqualTo(20);
    assertThat(dueAfter(19, window)).isEmpty();
    assertThat(dueAfter(1, window)).hasSize(1);
  }

  @Test
  void aPageOfChangesDoesNotWaitForThat() {
    Window window = window(1);
    log(window, plain, "a" + "b".repeat(1000));
    run(FAILED, 0);
    dueAfter(0, window);

    run(FAILED, 0);

    assertThat(dueAfter(0, window).get(0).changes()).hasSize(1000);
  }

  @Test
  void aConsumerThatOnlyReadsMayLagByTwoThousandPositionsOrFiveMinutes() {
    Window window = window(1);
    window.offerLogged(List.of(), Set.of(), 1999, now);
    assertThat(dueAfter(0, window)).isEmpty();
    window.offerLogged(List.of(), Set.of(), 2000, now);
    assertThat(dueAfter(500, window)).hasSize(1);

    window.offerLogged(List.of(), Set.of(), 2001, now);
    assertThat(dueAfter(500, window)).isEmpty();
    assertThat(dueAfter(299_500, window)).isEmpty();
    assertThat(dueAfter(500, window)).hasSize(1);
  }

  @Test
  void shorterRetentionAndLeasesShortenTheWaits() {
    saves = saves(Map.of("outbox.retention", "10s", "outbox.lease", "4s"));
    Window idle = window(1);
    idle.offerLogged(List.of(), Set.of(), 1, now);
    dueAfter(0, idle);
    assertThat(dueAfter(4500, idle)).isEmpty();
    assertThat(dueAfter(500, idle)).hasSize(1);

    Window busy = window(1);
    log(busy, plain, "a");
    calls.start(now);
    assertThat(dueAfter(1500, busy)).isEmpty();
    assertThat(changes(dueAfter(500, busy).get(0))).containsExactly("1 RUNNING 1 1");
  }

  @Test
  void aRefusedCheckpointDropsItsPartitionWithAllThatWaitsAndRuns() {
    Window window = window(1);
    log(window, plain, "abc");
    Partition lost = first(window);
    run(Outcome.DONE, 0);
    Call running = calls.start(now);
    List<Save> taken = saves.take(List.of(window), now, new Alarm());

    saves.saved(taken, List.of(taken.get(0).checkpoint()));
    calls.end(running, FAILED, now);

    assertThat(window.partitions()).doesNotContain(lost);
    assertThat(lost.unsavedChanges()).isZero();
    assertThat(window.ready.isEmpty()).isTrue();
  }
}
