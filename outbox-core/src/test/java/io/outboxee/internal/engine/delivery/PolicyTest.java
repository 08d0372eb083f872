package io.outboxee.internal.engine.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.PermanentFailure;
import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.engine.delivery.Call.Phase;
import io.outboxee.internal.engine.delivery.Demand.Beyond;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Settings;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.ParkedStore.Parked;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.Receipts.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of scheduling, over windows that are filled by hand, with no engine and no thread. */
class PolicyTest {

  private static final Outcome FAILED = Outcome.thrown(new IllegalStateException());

  private final Transactions transactions = new Transactions(8);
  private final Suspects suspects = new Suspects(10_000);
  private final Policy policy = new Policy(transactions, suspects);
  private final Calls calls = new Calls(policy, suspects, transactions);
  private final Route plain = new TestRoute(false, false, attempts -> {});
  private final Route transactional = new TestRoute(true, false, attempts -> {});
  private long now = 100_000;

  private Window window(int concurrency) {
    Settings settings = Settings.of(Map.of("outbox.concurrency", String.valueOf(concurrency)));
    var window =
        new Window(
            new ConsumerSpec(
                Samples.registration("c"), ConsumerSettings.read(settings), event -> plain),
            new Random(1));
    for (int number = 0; number < StoredEvent.PARTITIONS; number++) {
      window.own(new Partition(new Cursor(1, number, 1, 1, 0, 0), Set.of(), time -> true));
    }
    transactions.add(window);
    return window;
  }

  private static Logged event(long position) {
    return new Logged(position, 1, 0, Samples.event("e", "k" + position));
  }

  private void log(Window window, Route route, long from, long to) {
    List<Item> items =
        LongStream.rangeClosed(from, to).mapToObj(at -> Item.of(event(at), route)).toList();
    window.offerLogged(items, Set.of(), to, now);
    policy.consider(window);
  }

  private void retries(Window window, long from, long to) {
    for (long position = from; position <= to; position++) {
      window.offerParked(List.of(retry(position, 1, true)));
    }
    window.offerLogged(List.of(), Set.of(), to, now);
    policy.consider(window);
  }

  private Item.Offer retry(long position, int attempts, boolean last) {
    Item item = Item.of(new Parked(event(position), attempts, 0, "Failed"), plain);
    return new Item.Offer(item, true, last);
  }

  private List<Call> startAll() {
    return Stream.generate(() -> calls.start(now)).takeWhile(call -> call != null).toList();
  }

  private static List<Long> positions(List<Call> started) {
    return started.stream().map(call -> call.items.get(0).position()).toList();
  }

  /** Runs the next call for a time, and returns the position of its event. */
  private long run(Outcome outcome, long millis) {
    Call call = calls.start(now);
    now += millis;
    calls.end(call, outcome, now);
    return call.items.get(0).position();
  }

  private List<Long> run(int count, Outcome outcome) {
    return Stream.generate(() -> run(outcome, 0)).limit(count).toList();
  }

  /** Lets time pass until a call may start, and returns how long that took. */
  private long pause() {
    long start = now;
    while (policy.next(now) == null) {
      now++;
    }
    return now - start;
  }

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
      holding.transaction = mockReceipts();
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

  private static Receipts mockReceipts() {
    return new Receipts() {
      @Override
      public Set<Long> take(List<Receipt> receipts) {
        return Set.of();
      }

      @Override
      public void confirm() {}
    };
  }
}
