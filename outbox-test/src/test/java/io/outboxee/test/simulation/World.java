package io.outboxee.test.simulation;

import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.spi.Settings;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.Receipts;
import io.outboxee.test.internal.Timeline;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** What the nodes of one simulation share: time, luck, the database and the ledger. */
final class World {

  static final long LEASE = 2000;
  static final UnreadableEvent UNREADABLE =
      new UnreadableEvent("Only the new version has this type", true, null);

  /** Steps that stand still end in the reverse order of their start, so few are let pile up. */
  private static final int MAX_HELD_UP = 3;

  static {
    UNREADABLE.setStackTrace(new StackTraceElement[0]);
  }

  final Random random;
  final Timeline timeline;
  final Database database;
  final Ledger ledger;
  final Settings settings;
  final Map<String, Long> counts = new TreeMap<>();

  /** The nodes that have joined and not left. */
  final Set<Long> leases = new LinkedHashSet<>();

  final double crashRate;
  final double freezeRate;
  final double delayRate;
  final double errorRate;

  boolean calm;
  boolean repaired;
  long databaseDownUntil;

  private final Sabotage sabotage;
  private final Map<List<Long>, Cursor> claims = new HashMap<>();
  private int heldUp;

  World(long seed, Sabotage sabotage, Function<LongSupplier, Database> databases) {
    this.sabotage = sabotage;
    random = new Random(new SplittableRandom(seed).nextLong());
    timeline = new Timeline(random);
    database = databases.apply(timeline::now);
    ledger = new Ledger(timeline::now, random.nextInt(6) == 0 ? 1 : 4);
    settings =
        Settings.of(
            Map.of(
                "outbox.lease", LEASE + "ms",
                "outbox.retention", "1s",
                "outbox.retry.initial-delay", Ledger.FIRST_DELAY + "ms",
                "outbox.retry.max-attempts", String.valueOf(ledger.maxAttempts),
                "outbox.max-transactions", String.valueOf(1 + random.nextInt(4)),
                "outbox.concurrency", String.valueOf(1 + random.nextInt(4)),
                "outbox.batch-size", String.valueOf(2 + random.nextInt(8))));
    crashRate = sometimes(0.001);
    freezeRate = sometimes(0.004);
    delayRate = sometimes(0.2);
    errorRate = sometimes(0.03);
  }

  /** Each seed leaves some kinds of fault out, so that they do not hide what the others do. */
  double sometimes(double most) {
    return random.nextInt(3) == 0 ? 0 : random.nextDouble(most);
  }

  boolean rolls(double rate) {
    return !calm && random.nextDouble() < rate;
  }

  boolean isDatabaseDown() {
    return timeline.now() < databaseDownUntil;
  }

  /** The caller stands still while everything else goes on. */
  void holdUp(long millis) {
    if (heldUp < MAX_HELD_UP && !calm) {
      heldUp++;
      timeline.runFor(millis);
      heldUp--;
    }
  }

  void happens(String what, Object detail) {
    ledger.note(what + ": " + detail);
    count(what, 1);
  }

  void count(String what, long number) {
    counts.merge(what, number, Long::sum);
  }

  /** Sees the result of each call of the store, and may replace it. */
  Object afterStoreCall(String method, Object result) {
    if (method.equals("evict")) {
      noteEvictions();
    } else if (method.equals("claim")) {
      ((List<?>) result)
          .stream().map(Cursor.class::cast).forEach(cursor -> claims.put(keyOf(cursor), cursor));
    }
    return method.equals("keysAmong") && sabotage == Sabotage.NO_PARKING_ORDER ? Set.of() : result;
  }

  private void noteEvictions() {
    Set<Long> live = database.nodes();
    List<Long> gone = leases.stream().filter(lease -> !live.contains(lease)).toList();
    leases.removeAll(gone);
    ledger.evicted(gone);
    count("lost leases", gone.size());
  }

  Receipts sabotaged(Receipts real) {
    return new Receipts() {
      @Override
      public Set<Long> take(List<Receipt> receipts) {
        return switch (sabotage) {
          case NO_EPOCH_CHECK ->
              real.take(
                  receipts.stream()
                      .map(
                          receipt ->
                              new Receipt(claims.get(keyOf(receipt.cursor())), receipt.event()))
                      .toList());
          case NO_RECEIPT -> {
            real.take(receipts);
            yield receipts.stream()
                .map(receipt -> receipt.event().position())
                .collect(Collectors.toSet());
          }
          default -> real.take(receipts);
        };
      }

      @Override
      public void confirm() {
        real.confirm();
      }
    };
  }

  private static List<Long> keyOf(Cursor cursor) {
    return List.of(cursor.consumer(), (long) cursor.partition());
  }
}
