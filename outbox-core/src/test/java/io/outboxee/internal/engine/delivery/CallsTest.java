package io.outboxee.internal.engine.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.internal.engine.delivery.Call.Phase;
import io.outboxee.spi.store.Receipts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** How batches are put together, and how calls are broken off. */
class CallsTest extends Scene {

  private final List<Receipts> aborted = new ArrayList<>();

  /** Breaks off what is late after a time. The calls run on this thread, which they interrupt. */
  private List<Outcome> lateAfter(long millis) {
    List<Outcome> late =
        calls.timeOut(now += millis, aborted).stream().map(Calls.Late::outcome).toList();
    assertThat(Thread.interrupted()).isEqualTo(!late.isEmpty());
    return late;
  }

  @Test
  void aBatchTakesWholeKeysUpToItsSize() {
    log(window(2, "batch-size", "4"), batched, "abacbbc");

    assertThat(startAll())
        .map(Scene::positionsIn)
        .containsExactly(List.of(1L, 3L, 2L, 5L), List.of(4L, 7L));
  }

  @Test
  void aBatchLooksAtTwiceItsSizeOfKeysForEventsOfItsRoute() {
    Window window = window(1, "batch-size", "2");
    List<Item> items = new ArrayList<>(items(plain, "abcdef"));
    items.set(0, Item.of(event(1, 'a'), batched));
    items.set(4, Item.of(event(5, 'e'), batched));
    window.offerLogged(items, Set.of(), 6, now);
    policy.consider(window);

    assertThat(positionsIn(calls.start(now))).containsExactly(1L);
  }

  @Test
  void eventsThatABatchGivesBackAreReadyAgainAndTheNextBatchReachesFurther() {
    Window window = window(3, "batch-size", "2");
    log(window, batched, "abcdefghijklm");
    Call mixed = calls.start(now);

    calls.keepOnly(mixed, Set.of(mixed.items.get(0)));

    assertThat(positionsIn(mixed)).containsExactly(1L);
    assertThat(mixed.receipts).hasSize(1);
    assertThat(startAll())
        .map(Scene::positionsIn)
        .containsExactly(LongStream.rangeClosed(2, 9).boxed().toList(), List.of(10L, 11L));
  }

  @Test
  void whatABatchGivesBackAfterASpillIsParked() {
    Window window = window(2);
    log(window, batched, "ab");
    Call batch = calls.start(now);
    window.spillAll();

    calls.keepOnly(batch, Set.of(batch.items.get(0)));

    assertThat(startAll()).isEmpty();
    assertThat(changes(save(window))).containsExactly("1 HELD 0 0", "2 HELD 0 0");
  }

  @Test
  void aCallThatRunsTooLongFailsOnceAndLosesItsTransactionTwoSecondsLater() {
    Window window = window(1, "timeout", "1s");
    log(window, transactional, "ab");
    Call call = calls.start(now);
    call.phase = Phase.CONSUMING;
    call.transaction = idleReceipts();

    assertThat(lateAfter(999)).isEmpty();
    assertThat(lateAfter(1))
        .singleElement()
        .matches(late -> late.error().contains("outbox.consumer.c.timeout"))
        .matches(late -> late.error().contains("Thread.getStackTrace"), "where its thread stands");
    assertThat(lateAfter(1999)).isEmpty();
    assertThat(aborted).isEmpty();
    lateAfter(1);
    lateAfter(1);

    assertThat(aborted).hasSize(1);
    assertThat(startAll()).as("calls while it still runs").isEmpty();
    calls.end(call, Outcome.DONE, now);
    assertThat(changes(save(window))).containsExactly("1 RETRYING 1 0");
  }

  @Test
  void aCallThatHangsInThePoolSpendsNoAttemptAndGivesUpItsPlace() {
    Window window = window(1, "timeout", "1s");
    log(window, transactional, "ab");
    Call call = calls.start(now);
    call.phase = Phase.CONNECTING;

    assertThat(lateAfter(1000)).singleElement().matches(late -> late.error().contains("pool"));
    lateAfter(2000);

    assertThat(positions(startAll())).containsExactly(2L);
    assertThat(calls.end(call, Outcome.DONE, now)).isFalse();
    assertThat(window.running).isOne();
    assertThat(changes(save(window))).containsExactly("1 RETRYING 0 0");
  }

  @Test
  void aCallIsLongFromTheMomentAfterItsStart() {
    Window window = window(1);
    log(window, plain, "a");
    calls.start(now);

    assertThat(calls.hasOneFrom(first(window), now)).isFalse();
    assertThat(window.partitions())
        .filteredOn(partition -> calls.hasOneFrom(partition, now + 1))
        .containsExactly(first(window));
  }

  @Test
  void theEndOfACallWakesThePumpOnlyIfThereIsSomethingToSaveOrFeed() {
    Window window = window(1);
    log(window, plain, 1, 1003);
    window.demand(1 << 30, 5000, false, now);

    List<Boolean> wakes = new ArrayList<>();
    for (Outcome outcome :
        List.of(Outcome.DONE, Outcome.DONE, Outcome.DONE, Outcome.DONE, FAILED)) {
      wakes.add(calls.end(calls.start(now), outcome, now));
    }

    assertThat(wakes).containsExactly(false, false, true, false, true);
  }
}
