package io.outboxee.internal.engine.delivery;

import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Route;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Settings;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.ParkedStore.Parked;
import io.outboxee.spi.store.Receipts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The parts of delivery, over windows that are filled by hand, with no engine and no thread. */
abstract class Scene {

  static final Outcome FAILED = Outcome.thrown(new IllegalStateException());

  final Transactions transactions = new Transactions(8);
  final Suspects suspects = new Suspects(10_000);
  final Policy policy = new Policy(transactions, suspects);
  final Calls calls = new Calls(policy, suspects, transactions);
  final Route plain = new TestRoute(false, false, attempts -> {});
  final Route transactional = new TestRoute(true, false, attempts -> {});
  final Route batched = new TestRoute(false, true, attempts -> {});
  long now = 100_000;
  long leaseEndsAt = Long.MAX_VALUE;

  /** A consumer that owns all partitions. The settings are keys and values in turn. */
  Window window(int concurrency, String... more) {
    var values = new HashMap<>(Map.of("outbox.concurrency", String.valueOf(concurrency)));
    for (int i = 0; i < more.length; i += 2) {
      values.put("outbox." + more[i], more[i + 1]);
    }
    Settings settings = Settings.of(values);
    var window =
        new Window(
            new ConsumerSpec(
                Samples.registration("c"), ConsumerSettings.read(settings), event -> plain),
            new Random(1));
    for (int number = 0; number < StoredEvent.PARTITIONS; number++) {
      window.own(
          new Partition(new Cursor(1, number, 1, 1, 0, 0), Set.of(), time -> time < leaseEndsAt));
    }
    transactions.add(window);
    return window;
  }

  static Logged event(long position) {
    return new Logged(position, 1, 0, Samples.event("e", "k" + position));
  }

  void log(Window window, Route route, long from, long to) {
    List<Item> items =
        LongStream.rangeClosed(from, to).mapToObj(at -> Item.of(event(at), route)).toList();
    window.offerLogged(items, Set.of(), to, now);
    policy.consider(window);
  }

  void retries(Window window, long from, long to) {
    for (long position = from; position <= to; position++) {
      window.offerParked(List.of(retry(position, 1, true)));
    }
    window.offerLogged(List.of(), Set.of(), to, now);
    policy.consider(window);
  }

  Item.Offer retry(long position, int attempts, boolean last) {
    Item item = Item.of(new Parked(event(position), attempts, 0, "Failed"), plain);
    return new Item.Offer(item, true, last);
  }

  List<Call> startAll() {
    return Stream.generate(() -> calls.start(now)).takeWhile(call -> call != null).toList();
  }

  static List<Long> positions(List<Call> started) {
    return started.stream().map(call -> call.items.get(0).position()).toList();
  }

  /** Runs the next call for a time, and returns the position of its event. */
  long run(Outcome outcome, long millis) {
    Call call = calls.start(now);
    now += millis;
    calls.end(call, outcome, now);
    return call.items.get(0).position();
  }

  List<Long> run(int count, Outcome outcome) {
    return Stream.generate(() -> run(outcome, 0)).limit(count).toList();
  }

  /** Lets time pass until a call may start, and returns how long that took. */
  long pause() {
    long start = now;
    while (policy.next(now) == null) {
      now++;
    }
    return now - start;
  }

  static Receipts idleReceipts() {
    return new Receipts() {
      @Override
      public Set<Long> take(List<Receipt> receipts) {
        return Set.of();
      }

      @Override
      public void confirm() {}
    };
  }

  /** Events of these keys, at the positions from 1 on. All keys fall into the first partition. */
  static List<Item> items(Route route, String keys) {
    return IntStream.range(0, keys.length())
        .mapToObj(index -> Item.of(event(index + 1, keys.charAt(index)), route))
        .toList();
  }

  static Logged event(long position, char key) {
    StoredEvent sample = Samples.event("e", String.valueOf(key));
    long hash = (long) key * StoredEvent.PARTITIONS;
    return new Logged(
        position,
        1,
        0,
        new StoredEvent(
            "e", sample.kind(), "orders", sample.key(), hash, Map.of(), sample.payload()));
  }

  void log(Window window, Route route, String keys) {
    window.offerLogged(items(route, keys), Set.of(), keys.length(), now);
    policy.consider(window);
  }

  void park(Window window, Logged event, int attempts, int deaths) {
    Item item =
        Item.of(new Parked(event, attempts, deaths, attempts > deaths ? "Failed" : ""), plain);
    window.offerParked(List.of(new Item.Offer(item, true, true)));
    window.offerLogged(List.of(), Set.of(), event.position(), now);
    policy.consider(window);
  }

  static Partition first(Window window) {
    return window.partitions().iterator().next();
  }

  /** Takes a checkpoint of the first partition, and has it saved. */
  Checkpoint save(Window window) {
    Checkpoint checkpoint = first(window).takeCheckpoint(now, 5000, false).orElseThrow();
    first(window).saved(checkpoint);
    return checkpoint;
  }

  /** Each change as its position, state, attempts and deaths. */
  static List<String> changes(Checkpoint checkpoint) {
    return checkpoint.changes().stream()
        .map(it -> "%d %s %d %d".formatted(it.position(), it.state(), it.attempts(), it.deaths()))
        .toList();
  }

  static List<Long> positionsIn(Call call) {
    return call.items.stream().map(Item::position).toList();
  }
}
