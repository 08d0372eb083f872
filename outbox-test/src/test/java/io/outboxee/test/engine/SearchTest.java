package io.outboxee.test.engine;

import static io.outboxee.test.engine.Cluster.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.ConsumerStatus;
import io.outboxee.EventPage;
import io.outboxee.EventReport.Handling;
import io.outboxee.EventReport.State;
import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.LogStatus;
import io.outboxee.OutboxAdmin;
import io.outboxee.PermanentFailure;
import io.outboxee.contract.Samples;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Kind;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SearchTest {

  private static final EventSearch ALL = EventSearch.all();

  private final Cluster cluster = new Cluster();

  private ConsumerSpec refusing(String name, String id) {
    return cluster.refusing(name, id, new PermanentFailure("Refused"));
  }

  private static List<String> all(OutboxAdmin admin, EventSearch search, int limit) {
    List<String> ids = new ArrayList<>();
    for (OptionalLong upTo = OptionalLong.of(search.upTo()); upTo.isPresent(); ) {
      EventPage page = admin.find(search.upTo(upTo.getAsLong()), limit);
      assertThat(page.events().size()).isLessThanOrEqualTo(limit);
      page.events().forEach(event -> ids.add(event.id()));
      upTo = page.next();
    }
    return ids;
  }

  @Test
  void pagesRunFromTheLogIntoWhatIsOnlyParkedWithNoGapOrRepeat() {
    Engine node =
        cluster.with("retention", "10s").start(refusing("mail", "k-0"), refusing("books", "k-1"));
    cluster.publish(node, "k-0", "gone", "k-1", "k-2");
    cluster.runFor(20_000);
    cluster.publish(node, "k-3", "j", "k-4");
    cluster.runFor(1000);
    assertThat(node.admin().log()).isEqualTo(new LogStatus(7, 3));
    for (int limit = 1; limit < 8; limit++) {
      assertThat(all(node.admin(), ALL, limit))
          .containsExactly("k-4", "j", "k-3", "k-2", "k-1", "k-0");
    }
    assertThat(all(node.admin(), ALL.key("k").upTo(5), 2))
        .containsExactly("k-3", "k-2", "k-1", "k-0");
    assertThat(node.admin().event(1).orElseThrow().json()).isEqualTo("\"k-0\"");
    assertThat(node.admin().event(2)).isEmpty();
  }

  @Test
  void timesBoundASearch() {
    Engine node = cluster.start();
    List<Instant> times = new ArrayList<>();
    for (String id : ids("e%d", 9).toList()) {
      times.add(Instant.ofEpochMilli(cluster.timeline.now()));
      cluster.publish(node, id);
      cluster.runFor(1000);
    }
    assertThat(all(node.admin(), ALL.from(times.get(3)).until(times.get(6)), 2))
        .containsExactly("e5", "e4", "e3");
    assertThat(all(node.admin(), ALL.from(times.get(8).plusSeconds(1)), 2)).isEmpty();
  }

  @Test
  void aCallReadsABoundedPartOfALongLog() {
    Engine node = cluster.start();
    Staged filler = Samples.staged("filler", "k");
    cluster.publish(node, "needle");
    cluster
        .store
        .begin()
        .commitAfter(() -> IntStream.range(0, 500_000).forEach(i -> node.stage(filler)));
    cluster.runFor(1000);
    assertThat(node.admin().find(ALL.id("needle"), 1))
        .isEqualTo(new EventPage(List.of(), List.of(), OptionalLong.of(1)));
    assertThat(all(node.admin(), ALL.id("needle"), 1)).containsExactly("needle");
  }

  @Test
  void aLongQueueBehindADeadEventIsCountedAndSearchedInStretches() {
    Engine node = cluster.with("retention", "10s").start(refusing("mail", "k-0"));
    cluster.publish(node, ids("k-%d", 45_000));
    cluster.runFor(60_000);
    assertThat(node.admin().log().retained()).isZero();
    assertThat(node.admin().status("mail").parked()).isEqualTo(44_999);
    for (String id : List.of("k-0", "k-4999", "k-5000", "k-24999", "k-25000")) {
      assertThat(all(node.admin(), ALL.id(id), 5)).containsExactly(id);
    }
  }

  @Test
  void aReportSaysWhatEachConsumerDid() {
    Engine node =
        cluster.start(refusing("audit", ""), refusing("books", ""), refusing("mail", "k-0"));
    node.admin().pause("audit");
    cluster.publish(node, "k-0", "k-1", "k-2");
    cluster.runFor(1000);
    List<Handling> first = node.admin().event(1).orElseThrow().consumers();
    assertThat(first)
        .extracting(Handling::consumer, Handling::state, Handling::waiting)
        .containsExactly(
            tuple("audit", State.PENDING, 0L),
            tuple("books", State.FINISHED, 0L),
            tuple("mail", State.DEAD, 2L));
    assertThat(first.get(2).behind()).extracting(EventSummary::id).containsExactly("k-1", "k-2");
    assertThat(node.admin().event(3).orElseThrow().consumers().get(2))
        .extracting(Handling::state, Handling::heldBy)
        .containsExactly(State.HELD, OptionalLong.of(1));
    assertThat(node.admin().status())
        .extracting(ConsumerStatus::delivered)
        .containsExactly(0L, 3L, 0L);
  }

  @Test
  void theFirstAndTheLastEventAreReportedAsFinished() {
    Engine node = cluster.start(refusing("mail", ""));
    cluster.publish(node, "a", "b");
    cluster.runFor(1000);
    assertThat(node.admin().event(0)).isEmpty();
    for (long position : List.of(1, 2)) {
      assertThat(node.admin().event(position).orElseThrow().consumers())
          .extracting(Handling::state)
          .containsExactly(State.FINISHED);
    }
  }

  @Test
  void aPageThatSpansStretchesOfTheLogKeepsToItsLimit() {
    Engine node = cluster.start();
    cluster.publish(
        node,
        Stream.of(ids("k-old%d", 3), ids("other-%d", 20_000), Stream.of("k-new"))
            .flatMap(ids -> ids));
    cluster.runFor(1000);
    assertThat(all(node.admin(), ALL.key("k"), 2))
        .containsExactly("k-new", "k-old2", "k-old1", "k-old0");
  }

  @Test
  void delayedEventsAreFoundOnlyByIdOrKeyAndOnTheFirstPage() {
    Engine node = cluster.start();
    var late = new Staged(Samples.event("late", "k"), Instant.ofEpochMilli(60_000), false);
    cluster.store.begin().commitAfter(() -> node.stage(late));
    cluster.runFor(1000);
    assertThat(Stream.of(ALL.id("late"), ALL.key("k"), ALL, ALL.key("k").upTo(5)))
        .map(search -> node.admin().find(search, 9).delayed().size())
        .containsExactly(1, 1, 0, 0);
  }

  @Test
  void theEndsOfStreamsAreNoEventsToAnOperator() {
    Engine node = cluster.start();
    var kind = new Kind(StoredEvent.REVOCATION, StoredEvent.REVOCATION, List.of(), 0);
    var logout = new StoredEvent("ann", kind, StoredEvent.ERASED, null, 0, Map.of(), new byte[0]);
    for (String id : List.of("a", "b", "c")) {
      cluster.publish(node, id);
      cluster.store.begin().commitAfter(() -> node.stage(new Staged(logout, null, false)));
    }
    cluster.runFor(1000);
    assertThat(node.admin().find(ALL, 3).events())
        .extracting(EventSummary::id)
        .containsExactly("c", "b", "a");
    assertThat(all(node.admin(), ALL, 1)).containsExactly("c", "b", "a");
  }
}
