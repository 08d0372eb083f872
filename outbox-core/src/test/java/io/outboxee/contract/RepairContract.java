package io.outboxee.contract;

import static io.outboxee.EventReport.State.DEAD;
import static io.outboxee.EventReport.State.HELD;
import static io.outboxee.EventReport.State.RETRYING;
import static io.outboxee.contract.Samples.registration;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.Failures;
import io.outboxee.spi.Mark;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.CursorStore;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.ParkedStore;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.RepairStore;
import io.outboxee.spi.store.RepairStore.Rewind;
import io.outboxee.support.Causes;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What an operator changes in bulk. */
abstract class RepairContract extends ContractPart {

  private static final Failures ALL_DEAD = Failures.dead("mail");

  private final RepairStore repairs = session.repairs();
  private final long consumer = register(registration("mail"));

  RepairContract(StoreFixture fixture) {
    super(fixture);
  }

  private List<Long> due() {
    return session.parked().due(consumer, ALL_PARTITIONS, 9).slots().stream()
        .map(ParkedStore.Slot::position)
        .toList();
  }

  private List<Long> parked(long owner) {
    return session.search().parked(owner, EventSearch.all(), 0, Integer.MAX_VALUE).stream()
        .map(EventSummary::position)
        .toList();
  }

  /** Parks three events of one key behind the first, which is dead. */
  private Cursor parkQueue(long owner) {
    return advance(
        claim(owner, "k", NODE).get(0),
        3,
        change(1, "k", DEAD),
        change(2, "k", HELD),
        change(3, "k", HELD));
  }

  @Test
  void aRetryTakesOnlyTheChosenCauseAndState() {
    parkFailures(consumer, DEAD, "Full", "Down", "Down", "Down");
    parkFailures(consumer, RETRYING, "Down");
    long revision = head().revision();
    Failures down = ALL_DEAD.cause(Causes.format(Causes.id(error("Down"))));
    assertThat(repairs.retry(consumer, down.upTo(3))).containsExactly(3L, 2L);
    assertThat(due()).containsExactlyInAnyOrder(2L, 3L);
    assertThat(session.search().standing(consumer, 2).orElseThrow().attempts()).isZero();
    assertThat(head().revision()).isGreaterThan(revision);
  }

  @Test
  void aDiscardLetsTheKeyGoOn() {
    append("k", "a", "b", "c");
    parkQueue(consumer);
    assertThat(repairs.discard(consumer, Failures.retrying("mail"))).isEmpty();
    assertThat(repairs.discard(consumer, ALL_DEAD)).containsExactly(1L);
    assertThat(due()).containsExactly(2L);
  }

  @Test
  void aBatchIsBounded() {
    parkFailures(
        consumer, DEAD, Collections.nCopies(LogStore.PAGE + 1, "Down").toArray(String[]::new));
    assertThat(repairs.discard(consumer, ALL_DEAD)).hasSize(LogStore.PAGE);
    assertThat(parked(consumer)).containsExactly(1L);
  }

  /** Parks eleven dead events of one MiB, of which a transaction takes eight. */
  private void parkLarge() {
    parkFailures(consumer, DEAD, 1 << 20, Collections.nCopies(11, "Down").toArray(String[]::new));
  }

  @Test
  void aBatchOfLargeEventsIsBoundedByTheirWeight() {
    parkLarge();
    assertThat(repairs.discard(consumer, ALL_DEAD)).hasSize(8);
    assertThat(parked(consumer)).containsExactly(3L, 2L, 1L);
  }

  @Test
  void aRewindPastLargeEventsGoesInSteps() {
    parkLarge();
    stop();
    assertThat(repairs.rewind(consumer, 1, 7)).isEqualTo(Rewind.PARTLY);
    assertThat(positions()).containsOnly(3L);
    assertThat(repairs.rewind(consumer, 1, 8)).isEqualTo(Rewind.DONE);
    assertThat(parked(consumer)).isEmpty();
  }

  @Test
  void anErasureTakesMoreLargeEventsThanOneTransactionDoes() {
    parkLarge();
    repairs.erase(Set.copyOf(parked(consumer)));
    assertThat(parked(consumer)).isEmpty();
    assertThat(log()).hasSize(11).allMatch(logged -> logged.event().payload().length == 0);
  }

  @Test
  void aRemovalLeavesTheParkedEventsToBeDeletedInPages() {
    long other = register(registration("other"));
    parkFailures(other, DEAD, "Down");
    parkFailures(
        consumer, DEAD, Collections.nCopies(LogStore.PAGE + 1, "Down").toArray(String[]::new));
    session.consumers().leave(NODE);
    assertThat(repairs.removedWithLeftovers()).isEmpty();
    assertThat(repairs.deleteLeftovers(consumer, Long.MAX_VALUE)).isZero();

    assertThat(session.consumers().remove(consumer)).isTrue();

    assertThat(repairs.deleteLeftovers(consumer, Long.MAX_VALUE)).isEqualTo(2);
    assertThat(repairs.removedWithLeftovers()).hasValue(consumer);
    assertThat(repairs.deleteLeftovers(consumer, 2)).isOne();
    assertThat(repairs.removedWithLeftovers()).isEmpty();
    assertThat(parked(other)).containsExactly(1L);
  }

  @Test
  void aRewindNeedsAPausedConsumerThatNoLiveNodeHolds() {
    append("k", "a", "b", "c");
    assertThat(repairs.rewind(consumer, 1, 7)).isEqualTo(Rewind.REFUSED);
    Cursor cursor = parkQueue(consumer);
    session.repairs().setPaused(consumer, true);
    assertThat(repairs.rewind(consumer, 1, 7)).isEqualTo(Rewind.REFUSED);
    session.consumers().leave(NODE);
    assertThat(repairs.rewind(consumer, 1, 7)).isEqualTo(Rewind.DONE);
    assertThat(save(new Checkpoint(cursor, 3, List.of(), 0, true, false, true))).hasSize(1);
  }

  @Test
  void aRewindDropsWhatItPassesAndMovesNoCursorForward() throws Exception {
    append("k", "a", "b", "c");
    Cursor cursor = parkQueue(consumer);
    assertThat(take(cursor)).hasSize(3);
    stop();
    assertThat(repairs.rewind(consumer, 3, 7)).isEqualTo(Rewind.DONE);
    assertThat(positions()).containsOnly(0L, 2L);
    assertThat(parked(consumer)).containsExactly(2L, 1L);
    assertThat(take(claim(consumer, "k", NODE).get(0))).containsExactly(3L);
  }

  private Set<Long> take(Cursor cursor) throws Exception {
    List<Receipts.Receipt> wanted =
        log().stream().map(logged -> new Receipts.Receipt(cursor, logged.mark())).toList();
    Set<Long> taken = new HashSet<>();
    store.transact(receipts -> taken.addAll(receipts.take(wanted)));
    return taken;
  }

  @Test
  void aRewindPastManyParkedEventsGoesInStepsThatLoseNone() {
    parkFailures(
        consumer, DEAD, Collections.nCopies(LogStore.PAGE + 2, "Down").toArray(String[]::new));
    stop();
    assertThat(repairs.rewind(consumer, 2, 7)).isEqualTo(Rewind.PARTLY);
    assertThat(positions()).containsOnly(2L);
    assertThat(parked(consumer)).containsExactly(2L, 1L);
    assertThat(repairs.rewind(consumer, 2, 8)).isEqualTo(Rewind.DONE);
    assertThat(positions()).containsOnly(1L);
    assertThat(parked(consumer)).containsExactly(1L);
  }

  @Test
  void aRewindStopsAtWhatIsPurged() {
    parkFailures(consumer, DEAD, "Down", "Down");
    assertThat(session.log().purge(Duration.ZERO)).isTrue();
    stop();
    assertThat(repairs.rewind(consumer, 1, 7)).isEqualTo(Rewind.DONE);
    assertThat(positions()).containsOnly(2L);
    assertThat(parked(consumer)).containsExactly(2L, 1L);
  }

  private void stop() {
    session.repairs().setPaused(consumer, true);
    session.consumers().leave(NODE);
  }

  private List<Long> positions() {
    return session.cursors().progress(consumer).stream()
        .map(CursorStore.Progress::position)
        .toList();
  }

  @Test
  void anErasureLeavesATombstoneAndNoParkedCopy() {
    long other = register(registration("books"));
    StoredEvent plain = Samples.event("a", "k");
    commit(
        new Staged(
            new StoredEvent(
                "a",
                plain.kind(),
                "orders",
                "k",
                plain.keyHash(),
                Map.of("user", "ada"),
                plain.payload()),
            null,
            false));
    append("k", "b", "c");
    parkQueue(consumer);
    parkQueue(other);
    Mark mark = log().get(0).mark();
    long erasures = session.log().erasures();
    long revision = head().revision();

    repairs.erase(Set.of(1L));

    StoredEvent tombstone = log().get(0).event();
    assertThat(log().get(0).mark()).isEqualTo(mark);
    assertThat(tombstone)
        .extracting(
            StoredEvent::id,
            StoredEvent::topic,
            StoredEvent::key,
            StoredEvent::headers,
            StoredEvent::json)
        .containsExactly("a", StoredEvent.ERASED, null, Map.of(), "");
    assertThat(log().get(1).event().json()).isEqualTo("\"b\"");
    assertThat(session.search().logged(EventSearch.all().key("k"), 0, 9))
        .extracting(EventSummary::erased)
        .containsExactly(false, false, true);
    assertThat(List.of(parked(consumer), parked(other))).containsOnly(List.of(3L, 2L));
    assertThat(due()).containsExactly(2L);
    assertThat(session.log().erasures()).isNotEqualTo(erasures);
    assertThat(head().revision()).isGreaterThan(revision);
  }

  @Test
  void delayedEventsAreErasedByTheirExactId() {
    Instant due = Instant.parse("2999-01-01T00:00:00Z");
    commit(
        Stream.of("a", "a ", "A")
            .map(id -> new Staged(Samples.event(id, "k"), due, false))
            .toArray(Staged[]::new));
    sequence();
    assertThat(repairs.eraseDelayed(EventSearch.all().id("a"))).isEqualTo(1);
    assertThat(repairs.eraseDelayed(EventSearch.all().key("k"))).isEqualTo(2);
    assertThat(head().nextDueIn()).isEmpty();
  }
}
