package io.outboxee.contract;

import static io.outboxee.contract.Samples.registration;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.Durable;
import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.Registration;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

abstract class ConsumerContract extends ContractPart {

  ConsumerContract(StoreFixture fixture) {
    super(fixture);
  }

  @Test
  void aNewConsumerStartsAtTheEndOrAtTheOldestEvent() {
    append("k", "a", "b");
    long now = register(registration("now"));
    long oldest =
        register(
            new Registration(
                "Now",
                List.of(),
                Interest.of(List.of(), List.of()),
                Durable.From.OLDEST_RETAINED,
                true));
    append("k", "c");
    register(registration("now"));
    assertThat(session.cursors().progress(now))
        .hasSize(StoredEvent.PARTITIONS)
        .allMatch(partition -> partition.position() == 2);
    assertThat(session.cursors().progress(oldest)).allMatch(partition -> partition.position() == 0);
    assertThat(entry("Now").local()).isTrue();
  }

  @Test
  void versionsOfAConsumerShareItsIdAndAddToItsInterest() {
    long id = register(registration("old"));
    Interest wider = Interest.of(List.of("refund"), List.of("payments"));
    long revision = head().revision();
    assertThat(register(new Registration("new", List.of("old"), wider, Durable.From.NOW, false)))
        .isEqualTo(id);
    assertThat(head().revision()).isGreaterThan(revision);
    assertThat(register(registration("old"))).isEqualTo(id);
    assertThat(entry("old").name()).isEqualTo("new");
    assertThat(entry("old").interest()).isEqualTo(wider.union(registration("old").interest()));
    session.repairs().setInterest(id, wider);
    assertThat(entry("new").interest()).isEqualTo(wider);
  }

  @Test
  void twoBacklogsAreNeverMergedInSilence() {
    register(registration("old"));
    register(registration("new"));
    assertThatThrownBy(() -> register(registration("new", "old")))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("[new, old]", "OutboxAdmin.remove");
  }

  @Test
  void aConsumerIsRemovedOnlyWhenNoNodeHasIt() {
    long id = register(registration("mail"));
    claim(id, "k", NODE);
    session.consumers().assign(NODE, Set.of(id));
    session.repairs().setPaused(id, true);
    assertThat(entry("mail"))
        .matches(entry -> entry.paused() && entry.nodes().equals(List.of(NODE)));
    assertThat(session.consumers().remove(id)).isFalse();
    session.consumers().leave(NODE);
    assertThat(session.consumers().remove(id)).isTrue();
    assertThat(session.consumers().all()).isEmpty();
    assertThat(session.cursors().progress(id)).isEmpty();
    assertThat(register(registration("mail"))).isNotEqualTo(id);
  }

  @Test
  void aPartitionChangesHandsOnlyAfterItsOwnerIsEvicted() {
    long id = register(registration("mail"));
    Cursor first = claim(id, "k", NODE).get(0);
    session.consumers().evict();
    assertThat(claim(id, "k", 2)).isEmpty();

    assertThat(session.consumers().renew(NODE, Duration.ofMillis(1))).isTrue();
    await().until(() -> head().hasExpiredNode());
    assertThat(claim(id, "k", 2)).isEmpty();
    session.consumers().evict();
    assertThat(session.consumers().renew(NODE, HOUR)).isFalse();
    assertThat(session.cursors().claim(id, Set.of(first.partition()), NODE, 5)).isEmpty();

    Cursor second = claim(id, "k", 2).get(0);
    assertThat(second.crashes()).isEqualTo(1);
    assertThat(session.cursors().ownedBy(2)).containsExactly(second);
    var late = new Checkpoint(first, 0, List.of(), 1, true, false, true);
    assertThat(save(late)).containsExactly(late);
    assertThat(session.cursors().progress(id).get(second.partition()).owner()).isEqualTo("node-2");
  }

  @Test
  void aReleasedPartitionIsFreeAtItsSavedPosition() {
    long id = register(registration("mail"));
    append("k", "a", "b");
    Cursor cursor = claim(id, "k", NODE).get(0);
    long revision = head().revision();
    assertThat(save(new Checkpoint(cursor, 2, List.of(), 1, true, true, true))).isEmpty();
    assertThat(head().revision()).isGreaterThan(revision);
    assertThat(session.cursors().progress(id).get(cursor.partition()).activeAt()).isPresent();
    assertThat(claim(id, "k", 2))
        .extracting(Cursor::position, Cursor::crashes)
        .containsExactly(tuple(2L, 0));
  }

  @Test
  void aSaveIsRefusedIfTheCursorOrTheLogIsNotAsItsOwnerLeftIt() {
    long id = register(registration("mail"));
    append("k", "a", "b");
    Cursor cursor = claim(id, "k", NODE).get(0);
    var first = new Checkpoint(cursor, 1, List.of(), 1, true, false, true);
    var second = new Checkpoint(first.to(), 2, List.of(), 1, true, false, true);
    assertThat(save(second)).containsExactly(second);
    assertThat(session.cursors().save(new Mark(2, -1), List.of(first))).containsExactly(first);
    assertThat(session.cursors().progress(id)).allMatch(partition -> partition.position() == 0);
  }

  @Test
  void aTallyCountsWhatIsAfterTheCursors() {
    long id = register(registration("mail"));
    append("k", "a", "b", "c", "d");
    Cursor cursor = advance(claim(id, "k", NODE).get(0), 1);
    assertThat(session.cursors().tally(id, 0, 3))
        .extracting(
            tally ->
                tuple(
                    tally.partition(), tally.kind(), tally.topic(), tally.total(), tally.pending()))
        .containsExactly(tuple(cursor.partition(), Samples.KIND, "orders", 3L, 2L));
  }
}
