package io.outboxee.internal.engine.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.internal.engine.delivery.Demand.Beyond;
import io.outboxee.spi.store.ParkedStore.Parked;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What a window asks for, takes and lets go of. */
class WindowTest extends Scene {

  private static final long BYTES = 1 << 30;
  private static final long LOG_END = 1_000_000;

  private Demand demand(Window window) {
    return window.demand(BYTES, LOG_END, true, now);
  }

  @Test
  void itWantsMoreOnceHalfOfARoomIsFree() {
    Window window = window(1);
    retries(window, 1, 501);
    log(window, plain, 502, 1502);
    assertThat(demand(window)).matches(it -> !it.logged() && !it.parked());
    assertThat(window.freeParkedRoom().maxEvents()).isEqualTo(499);

    run(2, Outcome.DONE);

    assertThat(demand(window)).matches(it -> it.logged() && it.parked());
    assertThat(window.demand(BYTES, 1502, false, now)).matches(it -> !it.logged() && !it.parked());
  }

  @Test
  void aHighConcurrencyGetsLargerRooms() {
    Window window = window(1000);
    log(window, plain, 1, 2000);

    assertThat(demand(window).logged()).isTrue();
    assertThat(window.freeParkedRoom().maxEvents()).isEqualTo(4000);
  }

  @Test
  void bytesFillARoomTooAndParkedEventsGetHalfAsMany() {
    Window window = window(1);
    park(window, event(1, 'a'), 1, 0);
    window.offerLogged(List.of(Item.of(event(2, 'b'), plain)), Set.of(), 2, now);
    int weight = (int) event(1, 'a').event().weight();

    assertThat(window.demand(2 * weight - 1, 9, true, now).logged()).isFalse();
    assertThat(window.demand(2 * weight, 9, true, now)).matches(it -> it.logged() && !it.parked());
    assertThat(window.demand(4 * weight, 9, true, now).parked()).isTrue();
    Room free = window.freeParkedRoom();
    assertThat(List.of(free.reserve(weight - 1), free.reserve(1), free.reserve(1)))
        .containsExactly(true, true, false);
  }

  @Test
  void aRoomTakesOneEventOfAnySizeAndNoMoreThanItsNumber() {
    var small = new Room(2);
    assertThat(List.of(small.reserve(100), small.reserve(1))).containsExactly(true, false);

    var large = new Room(2);
    large.limitBytes(BYTES);
    assertThat(List.of(large.reserve(1), large.reserve(1), large.reserve(1)))
        .containsExactly(true, true, false);
  }

  @Test
  void aPartitionThatIsLeavingTakesNothingUntilItStays() {
    Window window = window(1);
    log(window, plain, "a");
    Demand before = demand(window);

    window.setLeaving(first(window), true);
    window.offerLogged(List.of(), Set.of(), 5, now);
    Demand leaving = demand(window);
    window.setLeaving(first(window), false);

    assertThat(leaving.read()).doesNotContainKey(0);
    assertThat(leaving.awaits(event(9, 'a'))).isFalse();
    assertThat(List.of(before.tenures(), leaving.tenures(), demand(window).tenures()))
        .doesNotHaveDuplicates();
    assertThat(demand(window))
        .matches(it -> it.readUpTo() == 1 && it.awaits(event(2, 'a')) && !it.awaits(event(1, 'a')));
    assertThat(run(Outcome.DONE, 0)).isOne();
  }

  @Test
  void aFewKeysMayFillItForTwoSeconds() {
    Window window = window(3);
    log(window, plain, "ab".repeat(1000));
    demand(window);

    now += 1999;
    assertThat(demand(window).beyond()).isEqualTo(Beyond.WAIT);
    now++;
    assertThat(demand(window).beyond()).isEqualTo(Beyond.PARK_FOR_OTHER_KEYS);

    window.spillLogged();
    assertThat(window.health.isHeldByFewKeys(now)).isFalse();
    assertThat(save(window).changes()).hasSize(2000);
  }

  @Test
  void theyMayGoOnIfTheyUseAllCallsOrMoveFast() {
    Window busy = window(2);
    log(busy, plain, "ab".repeat(1000));
    calls.start(now);
    Window fast = window(3);
    log(fast, plain, "ab".repeat(1000));
    List.of(busy, fast).forEach(this::demand);

    now += 2000;
    fast.offerLogged(List.of(), Set.of(), 12_000, now);

    assertThat(List.of(busy, fast)).allMatch(window -> demand(window).beyond() == Beyond.WAIT);
  }

  @Test
  void parkedEventsOfOneKeyThatFillTheirRoomGoBackAndLeaveThoseOfTheLog() {
    Window window = window(3);
    LongStream.rangeClosed(1, 600).forEach(position -> park(window, event(position, 'a'), 0, 0));
    window.offerLogged(List.of(Item.of(event(601, 'b'), plain)), Set.of(), 601, now);
    assertThat(window.demand(BYTES, 601, true, now).parked()).isFalse();

    window.demand(BYTES, 601, true, now += 2000);

    assertThat(window.demand(BYTES, 601, true, now).parked()).isTrue();
    assertThat(positions(startAll())).containsExactly(601L);
  }

  @Test
  void aParkedEventThatIsNoLongerWantedIsFinishedUncalled() {
    Window window = window(1);
    Item item = Item.of(new Parked(event(1, 'a'), 1, 0, "Failed"), plain);

    window.offerParked(List.of(new Item.Offer(item, false, true)));

    assertThat(window.ready.isEmpty()).isTrue();
    assertThat(changes(save(window))).containsExactly("1 FINISHED 0 0");
  }

  @Test
  void aDiscardedRetryLetsTheNextOfItsKeyStart() {
    Window window = window(1);
    park(window, event(1, 'a'), 1, 0);
    window.offerLogged(List.of(Item.of(event(2, 'a'), plain)), Set.of(), 2, now);

    window.waitingRetries().toList().forEach(window::discardFirst);

    assertThat(window.waitingRetries()).isEmpty();
    assertThat(positions(startAll())).containsExactly(2L);
  }

  @Test
  void itHoldsOneEventFromBeyondAndANewerOneReplacesItUntilItRuns() {
    Window window = window(2);
    assertThat(window.takesAheadAfter()).isZero();

    window.offerAhead(Item.of(event(5, 'a'), plain));
    window.offerAhead(Item.of(event(5, 'b'), plain));
    assertThat(window.takesAheadAfter()).isEqualTo(5);
    assertThat(first(window).hasLane(event(5, 'b').event().keyHash())).isFalse();
    window.offerAhead(Item.of(event(7, 'c'), plain));
    policy.consider(window);
    List<Call> started = startAll();

    assertThat(positions(started)).containsExactly(7L);
    assertThat(window.takesAheadAfter()).isEqualTo(Long.MAX_VALUE);
    calls.end(started.get(0), Outcome.DONE, now);
    assertThat(window.takesAheadAfter()).isZero();
  }

  @Test
  void itRefusesOneThatItHasReadOrWhoseKeyItHoldsAndTakesNoneTwice() {
    Window window = window(8);
    log(window, plain, "a");

    window.offerAhead(Item.of(event(1, 'x'), plain));
    window.offerAhead(Item.of(event(2, 'a'), plain));
    assertThat(window.ready.size()).isOne();
    window.offerAhead(Item.of(event(3, 'b'), plain));
    window.offerLogged(items(plain, "aab").subList(1, 3), Set.of(), 3, now);

    assertThat(run(3, Outcome.DONE)).containsExactly(1L, 2L, 3L);
    assertThat(startAll()).isEmpty();
  }

  @Test
  void aKeyIsForgottenWithItsLastEventOrOnceWhatBecameOfItsRowsIsSaved() {
    Window window = window(1);
    log(window, plain, "ab");

    run(Outcome.DONE, 0);
    run(FAILED, 0);
    assertThat(window.lanes()).hasSize(1);
    save(window);

    assertThat(window.lanes()).isEmpty();
  }

  @Test
  void anEventWithMoreAttemptsThanAllowedIsDeadOnlyIfItsNodeDied() {
    Window window = window(2, "retry.max-attempts", "2");

    park(window, event(1, 'a'), 2, 0);
    park(window, event(2, 'b'), 2, 1);

    assertThat(positions(startAll())).containsExactly(1L);
    assertThat(changes(save(window))).containsExactly("2 DEAD 2 1");
  }
}
