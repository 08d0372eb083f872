package io.outboxee.contract;

import static io.outboxee.EventReport.State.DEAD;
import static io.outboxee.EventReport.State.HELD;
import static io.outboxee.EventReport.State.RETRYING;
import static io.outboxee.contract.Samples.registration;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.EventReport.State;
import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.ParkedStore.Counts;
import io.outboxee.spi.store.SearchStore;
import io.outboxee.spi.store.SearchStore.Standing;
import io.outboxee.support.Causes;
import io.outboxee.support.Summaries;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an operator looks for. */
abstract class SearchContract extends ContractPart {

  private static final EventSearch ALL = EventSearch.all();

  private final SearchStore search = session.search();
  private final long consumer = register(registration("mail"));

  SearchContract(StoreFixture fixture) {
    super(fixture);
  }

  @Test
  void theLogIsSearchedByIdKeyAndTopicNewestFirst() {
    append("k", "a", "b");
    append("K", "A", "c");
    assertThat(ids(search.logged(ALL, 0, 3))).containsExactly("c", "A", "b");
    assertThat(ids(search.logged(ALL.upTo(3), 1, 9))).containsExactly("A", "b");
    assertThat(ids(search.logged(ALL.key("k").topic("orders"), 0, 9))).containsExactly("b", "a");
    assertThat(search.logged(ALL.topic("other"), 0, 9)).isEmpty();
    assertThat(search.logged(ALL.id("a"), 0, 9)).containsExactly(Summaries.of(log().get(0)));
    assertThat(search.loggedAt(1).orElseThrow().toEpochMilli())
        .isGreaterThanOrEqualTo(log().get(0).publishedAt());
    assertThat(search.loggedAt(5)).isEmpty();
  }

  @Test
  void aKeyThatIsARecordIsFoundByItsOnlyValue() {
    append("OrderId[value=4_2!%[]", "record");
    append("Ref[id=OrderId(value=4_2!%[)]", "nested");
    append("4_2!%[", "text");
    append("OrderId[value=442!x[]", "alike");
    append("Line[order=1, number=4_2!%[]", "composite");

    assertThat(ids(search.logged(ALL.key("4_2!%["), 0, 9)))
        .containsExactly("text", "nested", "record");
    assertThat(ids(search.logged(ALL.key("OrderId[value=4_2!%[]"), 0, 9)))
        .containsExactly("record");
  }

  @Test
  void delayedEventsAreFoundWithTheirDueTimes() {
    Instant due = Instant.parse("2999-01-01T00:00:00Z");
    commit(
        new Staged(Samples.event("later", "k"), due.plusSeconds(1), false),
        new Staged(Samples.event("sooner", "k"), due, false),
        new Staged(Samples.event("other", "j"), due, false));
    sequence();
    assertThat(search.delayed(ALL.key("k"), 9))
        .extracting(EventSummary::id, EventSummary::position, EventSummary::dueAt)
        .containsExactly(tuple("sooner", 0L, due), tuple("later", 0L, due.plusSeconds(1)));
  }

  @Test
  void failedEventsAreGroupedByCauseAndState() {
    parkFailures(consumer, DEAD, "Full", "No order 1", "No order 2");
    parkFailures(consumer, RETRYING, "No order 3");
    long noOrder = Causes.id(error("No order 9"));
    assertThat(search.causes(consumer, 9))
        .extracting(g -> List.of(g.dead(), g.cause(), g.events(), g.first(), g.last(), g.error()))
        .containsExactly(
            List.of(true, noOrder, 2L, 2L, 3L, error("No order 1")),
            List.of(true, Causes.id(error("Full")), 1L, 1L, 1L, error("Full")),
            List.of(false, noOrder, 1L, 4L, 4L, error("No order 3")));
    assertThat(search.causes(consumer, 1))
        .extracting(SearchStore.Group::events)
        .containsExactly(2L);

    Failures dead = Failures.dead("mail");
    assertThat(failures(dead)).containsExactly(3L, 2L, 1L);
    assertThat(failures(dead.cause(Causes.format(noOrder)).upTo(2))).containsExactly(2L);
    assertThat(failures(Failures.retrying("mail"))).containsExactly(4L);
  }

  private List<Long> failures(Failures which) {
    return search.failures(consumer, which, 9).stream().map(FailedEvent::position).toList();
  }

  @Test
  void aParkedEventKnowsItsPlaceInTheQueueOfItsKey() {
    append("k", "a", "b", "c");
    advance(
        claim(consumer, "k", NODE).get(0),
        3,
        change(1, "k", RETRYING),
        change(2, "k", HELD),
        change(3, "k", HELD));
    SearchStore.Standing first = search.standing(consumer, 1).orElseThrow();
    assertThat(List.of(first.attempts(), first.first(), first.waiting()))
        .isEqualTo(List.of(2, 1L, 2L));
    assertThat(first.dueAt()).isNotNull();
    assertThat(search.standing(consumer, 2))
        .hasValue(new SearchStore.Standing(false, 0, 0, "", null, 1, 1));
    assertThat(search.standing(consumer, 4)).isEmpty();
    assertThat(ids(search.behind(consumer, 1, 9))).containsExactly("b", "c");
    assertThat(failures(Failures.retrying("mail"))).containsExactly(1L);

    assertThat(ids(search.parked(consumer, ALL.key("k").upTo(2), 0, 9))).containsExactly("b", "a");
    assertThat(ids(search.parked(consumer, ALL, 2, 9))).containsExactly("c");
    assertThat(search.beforeParked(consumer, 9, 2)).isEqualTo(1);
    assertThat(search.beforeParked(consumer, 2, 3)).isZero();
    assertThat(search.parked(consumer, ALL.until(Instant.EPOCH), 0, 9)).isEmpty();
    assertThat(search.parked(consumer + 1, ALL, 0, 9)).isEmpty();
  }

  @Test
  void eventsAreFoundByTheirTypeInAStretch() {
    append("k", "a", "b", "c", "d");
    advance(
        claim(consumer, "k", NODE).get(0),
        3,
        change(1, "k", DEAD),
        change(2, "k", HELD),
        change(3, "k", HELD));
    String type = log().get(0).event().kind().name();

    assertThat(search.loggedOfType(type, 1, 3)).containsExactlyInAnyOrder(2L, 3L);
    assertThat(search.loggedOfType("other", 0, 4)).isEmpty();
    assertThat(search.parkedOfType(consumer, type, 1, 2)).containsExactly(2L);
    assertThat(search.parkedOfType(consumer, "other", 0, Long.MAX_VALUE)).isEmpty();
    assertThat(search.parkedOfType(consumer + 1, type, 0, Long.MAX_VALUE)).isEmpty();
  }

  @Test
  void parkedEventsAreCountedByStateAndOnlyThoseWithAnErrorAreFailures() {
    append("slow", "running", "held", "held");
    append("busy", "pending", "held");
    append("flaky", "retrying", "held");
    append("poison", "dead", "held");
    park("slow", running(1, "slow"), change(2, "slow", HELD), change(3, "slow", HELD));
    park("busy", change(4, "busy", HELD), change(5, "busy", HELD));
    park("flaky", change(6, "flaky", RETRYING), change(7, "flaky", HELD));
    park("poison", change(8, "poison", DEAD), change(9, "poison", HELD));

    assertThat(session.parked().count(consumer, 99))
        .extracting(Counts::pending, Counts::running, Counts::held, Counts::retrying, Counts::dead)
        .containsExactly(1L, 1L, 5L, 1L, 1L);
    assertThat(search.standing(consumer, 1).orElseThrow())
        .extracting(Standing::attempts, Standing::deaths, Standing::error)
        .containsExactly(1, 1, "");
    assertThat(failures(Failures.retrying("mail"))).containsExactly(6L);
    assertThat(search.causes(consumer, 9))
        .extracting(SearchStore.Group::first)
        .containsExactly(8L, 6L);
    for (long healthy : List.of(1L, 2L, 4L)) {
      assertThat(session.repairs().retry(consumer, healthy)).isFalse();
      assertThat(session.repairs().discard(consumer, healthy)).isFalse();
    }
  }

  private void park(String key, Checkpoint.Change... changes) {
    advance(claim(consumer, key, NODE).get(0), changes[changes.length - 1].position(), changes);
  }

  /** What is saved of an event whose first call runs for long. */
  private static Checkpoint.Change running(long position, String key) {
    return new Checkpoint.Change(position, StoredEvent.hash(key), State.RUNNING, 1, 1, 1000, "");
  }

  @Test
  void aLongQueueIsEstimatedFromItsStart() {
    append("k", "a", "b", "c", "d", "e", "f");
    advance(
        claim(consumer, "k", NODE).get(0),
        6,
        change(1, "k", DEAD),
        change(2, "k", HELD),
        change(3, "k", HELD),
        change(6, "k", HELD));
    assertThat(session.parked().count(consumer, 4))
        .matches(counts -> counts.held() == 3 && counts.dead() == 1);
    assertThat(session.parked().count(consumer, 2))
        .matches(counts -> counts.held() == 5 && counts.dead() == 1);
  }

  @Test
  void deliveriesAddUpOnceForEachCheckpoint() {
    append("k", "a", "b", "c");
    Cursor cursor = advance(claim(consumer, "k", NODE).get(0), 1);
    var checkpoint = new Checkpoint(cursor, 3, List.of(), 2, true, false, true);
    save(checkpoint);
    save(checkpoint);
    assertThat(session.cursors().progress(consumer).get(cursor.partition()).delivered())
        .isEqualTo(3);
  }

  private static List<String> ids(List<EventSummary> events) {
    return events.stream().map(EventSummary::id).toList();
  }

  @Test
  void aParkedEventCountsFromWhenItEnteredTheLog() {
    commit(new Staged(Samples.event("late", "k"), Instant.now().plusMillis(300), false));
    await().until(() -> sequence().end().position() == 1);
    advance(claim(consumer, "k", NODE).get(0), 1, change(1, "k", State.RETRYING));
    Instant logged = session.search().loggedAt(1).orElseThrow();

    assertThat(session.search().parked(consumer, EventSearch.all().from(logged), 0, 9)).hasSize(1);
    assertThat(session.parked().count(consumer, 9).oldestAge())
        .isLessThanOrEqualTo(Duration.between(logged, Instant.now()).toMillis() + 1);
  }
}
