package io.outboxee.contract;

import static io.outboxee.EventReport.State.DEAD;
import static io.outboxee.EventReport.State.FINISHED;
import static io.outboxee.EventReport.State.HELD;
import static io.outboxee.EventReport.State.RETRYING;
import static io.outboxee.contract.Samples.registration;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.EventReport.State;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.ParkedStore;
import io.outboxee.spi.store.ParkedStore.Slot;
import io.outboxee.spi.store.Receipts.Receipt;
import io.outboxee.spi.store.StoreException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Parked events and receipts, for a consumer that owns the partition of three events with one key.
 */
abstract class ParkingContract extends ContractPart {

  private static final String KEY = "k";

  private final ParkedStore parked = session.parked();
  private final long consumer = register(registration("mail"));
  private Cursor cursor;

  ParkingContract(StoreFixture fixture) {
    super(fixture);
    append(KEY, "a", "b", "c");
    cursor = claim(consumer, KEY, NODE).get(0);
  }

  private ParkedStore.Due due() {
    return parked.due(consumer, Set.of(cursor.partition()), 10);
  }

  private void parkAll(State first) {
    cursor = advance(cursor, 3, change(1, KEY, first), change(2, KEY, HELD), change(3, KEY, HELD));
  }

  @Test
  void onlyTheFirstOfAKeyIsDue() {
    assertThat(due().anyParked()).isFalse();
    parkAll(HELD);
    long hash = StoredEvent.hash(KEY);
    assertThat(due().slots()).containsExactly(new Slot(1, hash, 3, false, false));
    assertThat(parked.behind(consumer, due().slots().get(0), 5))
        .extracting(Slot::position, Slot::last)
        .containsExactly(tuple(2L, false), tuple(3L, true));
    assertThat(parked.keysAmong(consumer, Set.of(hash, hash + 1))).containsExactly(hash);
    assertThat(parked.keysAmong(consumer + 1, Set.of(hash))).isEmpty();
    assertThat(
            parked
                .due(consumer, Set.of((cursor.partition() + 1) % StoredEvent.PARTITIONS), 10)
                .slots())
        .isEmpty();
    cursor = advance(cursor, 3, change(1, KEY, FINISHED));
    assertThat(due().slots()).extracting(Slot::position).containsExactly(2L);
    assertThat(parked.firstOwed(consumer)).hasValue(2);
  }

  @Test
  void aRetryIsNotDueEarly() {
    cursor =
        advance(
            cursor,
            2,
            new Checkpoint.Change(
                1, StoredEvent.hash(KEY), RETRYING, 1, 0, HOUR.toMillis(), "Boom"),
            change(2, KEY, HELD));
    assertThat(due().slots()).isEmpty();
    assertThat(due().nextIn().orElseThrow()).isBetween(HOUR.toMillis() / 2, HOUR.toMillis());
    assertThat(session.search().failures(consumer, Failures.retrying("mail"), 10))
        .extracting(FailedEvent::position)
        .containsExactly(1L);

    long erasures = session.log().erasures();
    long revision = head().revision();
    assertThat(parked.positionsAmong(consumer, Set.of(1L, 3L))).containsExactly(1L);
    assertThat(session.repairs().discard(consumer, 1)).isTrue();
    assertThat(head().revision()).as("the sign for owners to look").isGreaterThan(revision);
    assertThat(parked.positionsAmong(consumer, Set.of(1L, 2L))).containsExactly(2L);
    assertThat(session.log().erasures()).as("what empties every window").isEqualTo(erasures);
  }

  @Test
  void aFailureDoesNotUndoARetryThatCameDuringItsCall() {
    cursor = advance(cursor, 1, change(1, KEY, RETRYING));
    assertThat(session.repairs().retry(consumer, 1)).isTrue();

    advance(
        cursor, 1, new Checkpoint.Change(1, StoredEvent.hash(KEY), State.DEAD, 3, 0, 0, "Last"));

    assertThat(parked.load(consumer, Set.of(1L)))
        .extracting(ParkedStore.Parked::attempts)
        .containsExactly(0);
    assertThat(due().slots()).hasSize(1);
  }

  @Test
  void anEventThatIsFinishedAheadOfTheCursorHasAReceiptUntilThatPassesIt() throws Exception {
    cursor = advance(cursor, 1, change(3, KEY, FINISHED));

    assertThat(session.cursors().receiptsAhead(consumer))
        .isEqualTo(Map.of(cursor.partition(), Set.of(3L)));
    assertThat(parked.positionsAmong(consumer, Set.of(3L))).isEmpty();

    cursor = advance(cursor, 3);

    assertThat(session.cursors().receiptsAhead(consumer)).isEmpty();
    assertThat(take(receipts(3))).containsExactly(3L);
  }

  @Test
  void aParkedEventOutlivesTheLogWithItsAttemptsAndItsError() {
    Logged original = log().get(0);
    parkAll(DEAD);
    Set<Integer> others =
        IntStream.range(0, StoredEvent.PARTITIONS)
            .filter(p -> p != cursor.partition())
            .boxed()
            .collect(Collectors.toSet());
    session.cursors().claim(consumer, others, NODE, 1).forEach(other -> advance(other, 3));
    assertThat(session.log().purge(Duration.ZERO)).isTrue();
    assertThat(log()).isEmpty();
    assertThat(parked.load(consumer, Set.of(1L)))
        .usingRecursiveFieldByFieldElementComparator()
        .containsExactly(new ParkedStore.Parked(original, 2, 1, change(1, KEY, DEAD).error()));
  }

  @Test
  void aDeadEventHoldsItsKeyUntilAnOperatorActs() {
    parkAll(DEAD);
    assertThat(due())
        .matches(due -> due.slots().isEmpty() && due.nextIn().isEmpty() && due.anyParked());
    assertThat(parked.firstOwed(consumer)).isEmpty();
    assertThat(parked.count(consumer, 10))
        .matches(counts -> counts.held() == 2 && counts.dead() == 1);
    assertThat(session.search().failures(consumer, Failures.dead("mail"), 10))
        .extracting(FailedEvent::position)
        .containsExactly(1L);
    assertThat(session.repairs().retry(consumer, 2)).isFalse();
    assertThat(session.repairs().discard(consumer, 2)).isFalse();

    long revision = head().revision();
    assertThat(session.repairs().retry(consumer, 1)).isTrue();
    assertThat(head().revision()).isGreaterThan(revision);
    assertThat(due().slots()).extracting(Slot::position).containsExactly(1L);
    assertThat(parked.load(consumer, Set.of(1L)).get(0).attempts()).isZero();

    cursor = advance(cursor, 3, change(1, KEY, DEAD));
    assertThat(session.repairs().discard(consumer, 1)).isTrue();
    assertThat(due().slots()).extracting(Slot::position).containsExactly(2L);
  }

  @Test
  void aSaveThatIsRepeatedChangesNothing() {
    var checkpoint = new Checkpoint(cursor, 1, List.of(change(1, KEY, DEAD)), 1, true, false, true);
    assertThat(save(checkpoint)).isEmpty();
    session.repairs().discard(consumer, 1);
    assertThat(save(checkpoint)).isEmpty();
    assertThat(due().anyParked()).isFalse();
  }

  private List<Receipt> receipts(long... positions) {
    return LongStream.of(positions)
        .mapToObj(position -> new Receipt(cursor, log().get((int) position - 1).mark()))
        .toList();
  }

  private Set<Long> take(List<Receipt> wanted) throws Exception {
    Set<Long> taken = new HashSet<>();
    store.transact(
        receipts -> {
          taken.addAll(receipts.take(wanted));
          if (!taken.isEmpty()) {
            receipts.confirm();
          }
        });
    return taken;
  }

  @Test
  void aReceiptIsTakenOnceAndOnlyByATransactionThatCommits() throws Exception {
    List<Receipt> first = receipts(1);
    assertThatThrownBy(
            () ->
                store.transact(
                    receipts -> {
                      receipts.take(first);
                      throw new IOException("Boom");
                    }))
        .hasMessage("Boom");
    assertThat(take(first)).containsExactly(1L);
    assertThat(take(receipts(1, 2))).containsExactly(2L);
  }

  @Test
  void aReceiptThatAnotherTransactionHoldsIsNotWaitedFor() throws Exception {
    List<Receipt> wanted = receipts(1);
    store.transact(
        receipts -> {
          receipts.take(wanted);
          CompletableFuture.runAsync(
                  () -> assertThatThrownBy(() -> take(wanted)).isInstanceOf(StoreException.class))
              .join();
        });
    assertThat(take(wanted)).isEmpty();
  }

  @Test
  void anEarlierOwnerOrAnEventFromBeforeARestoreGetsNoReceipt() {
    assertThatThrownBy(() -> take(List.of(new Receipt(cursor, new Mark(1, -1)))))
        .isInstanceOf(StoreException.class);
    session.consumers().leave(NODE);
    claim(consumer, KEY, 2);
    assertThatThrownBy(() -> take(receipts(1)))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("new owner");
  }

  @Test
  void aReceiptGoesOnlyWhenTheCursorHasPassedItAndItIsNotParked() throws Exception {
    take(receipts(1, 2, 3));
    cursor = advance(cursor, 2, change(2, KEY, RETRYING));
    assertThat(take(receipts(1, 2, 3))).containsExactly(1L);
    cursor = advance(cursor, 2, change(2, KEY, FINISHED));
    assertThat(take(receipts(2, 3))).containsExactly(2L);
  }

  @Test
  void anEventThatFailsAfterItWasErasedKeepsNoErrorAndIsDueToBeDropped() {
    session.repairs().erase(Set.of(1L));

    advance(cursor, 1, change(1, KEY, State.DEAD));

    assertThat(parked.load(consumer, Set.of(1L)))
        .extracting(ParkedStore.Parked::error)
        .containsExactly("");
    assertThat(parked.count(consumer, 10).dead()).isZero();
    assertThat(parked.due(consumer, ALL_PARTITIONS, 10).slots()).hasSize(1);
  }
}
