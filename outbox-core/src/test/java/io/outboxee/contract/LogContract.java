package io.outboxee.contract;

import static io.outboxee.contract.Samples.event;
import static io.outboxee.contract.Samples.registration;
import static io.outboxee.contract.Samples.staged;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.spi.Kind;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

abstract class LogContract extends ContractPart {

  LogContract(StoreFixture fixture) {
    super(fixture);
  }

  @Test
  void anEventExistsOnlyIfItsTransactionCommits() {
    var commits = new AtomicInteger();
    for (String name : List.of("kept", "undone")) {
      StoreFixture.Transaction transaction = fixture.begin();
      transaction.run(() -> store.stage(staged(name, "k"), commits::incrementAndGet));
      transaction.flush();
      assertThat(session.log().hasStaged()).isFalse();
      if (name.equals("kept")) {
        transaction.commit();
        assertThat(session.log().hasStaged()).isTrue();
      } else {
        transaction.rollback();
      }
      sequence();
    }
    assertThat(loggedIds()).containsExactly("kept");
    assertThat(commits).hasValue(1);
  }

  @Test
  void stagingNeedsATransaction() {
    assertThatThrownBy(() -> store.stage(staged("a", "k"), () -> {}))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("No transaction is active");
  }

  @Test
  void anEventIsReadAsItWasStored() {
    String odd = "'; -- \"\\ \uD83D\uDE00 =&+%\n ";
    var full =
        new StoredEvent(
            odd,
            Samples.KIND,
            "t",
            odd,
            -5,
            Map.of(odd, odd + "\0", "empty", ""),
            odd.getBytes(UTF_8));
    var bare =
        new StoredEvent(
            "i".repeat(StoredEvent.MAX_NAME),
            new Kind("n", "c", List.of(), -1),
            "t",
            null,
            5,
            Map.of(),
            new byte[] {'1'});
    commit(new Staged(full, null, true), new Staged(bare, null, false));
    sequence();
    assertThat(log())
        .extracting(Logged::event)
        .usingRecursiveFieldByFieldElementComparator()
        .containsExactly(full, bare);
    assertThat(log().get(0).publishedAt())
        .isBetween(
            System.currentTimeMillis() - HOUR.toMillis() / 6, System.currentTimeMillis() + 1000);
  }

  @Test
  void aSlowTransactionIsNeitherSkippedNorWaitedFor() {
    StoreFixture.Transaction slow = open(staged("slow", "a"));
    append("b", "quick", "quicker");
    assertThat(session.log().hasStaged()).isFalse();
    assertThat(loggedIds()).containsExactly("quick", "quicker");
    slow.commit();
    append("a", "after");
    assertThat(loggedIds()).containsExactly("quick", "quicker", "slow", "after");
  }

  @Test
  void aSlowTransactionThatCommitsDuringABacklogGoesBeforeItsKeysLaterEvents() {
    StoreFixture.Transaction slow = open(staged("slow", "a"));
    commit(IntStream.range(0, 2500).mapToObj(i -> staged("e" + i, "b")).toArray(Staged[]::new));
    assertThat(pass(HOUR).again()).isTrue();
    slow.commit();
    append("a", "after");
    assertThat(loggedIds())
        .hasSize(2502)
        .containsSubsequence("slow", "after")
        .containsSubsequence(IntStream.range(0, 2500).mapToObj(i -> "e" + i).toList());
    assertThat(log())
        .extracting(Logged::position)
        .isEqualTo(LongStream.rangeClosed(1, 2502).boxed().toList());
  }

  @Test
  void sequencersOnManyNodesGiveEachEventOnePosition() {
    var running = new AtomicBoolean(true);
    ExecutorService threads = Executors.newCachedThreadPool();
    List<CompletableFuture<Void>> sequencers =
        IntStream.range(0, 3)
            .mapToObj(
                node ->
                    CompletableFuture.runAsync(
                        () -> {
                          try (Session own = store.session()) {
                            while (running.get()) {
                              if (own.log().hasStaged()) {
                                own.log().sequence(Mark.START, node, HOUR, 0);
                              }
                            }
                          }
                        },
                        threads))
            .toList();
    IntStream.range(0, 4)
        .mapToObj(
            key ->
                CompletableFuture.runAsync(
                    () ->
                        IntStream.range(0, 100)
                            .forEach(i -> commit(staged(key + "-" + i, "k" + key))),
                    threads))
        .toList()
        .forEach(CompletableFuture::join);
    await().until(() -> head().end().position() == 400);
    running.set(false);
    sequencers.forEach(CompletableFuture::join);
    threads.shutdown();
    for (int key = 0; key < 4; key++) {
      String prefix = key + "-";
      assertThat(loggedIds())
          .filteredOn(id -> id.startsWith(prefix))
          .isEqualTo(IntStream.range(0, 100).mapToObj(i -> prefix + i).toList());
    }
  }

  @Test
  void aGivenIdCountsOncePerTypeAndKeyWithinTheWindow() {
    var given = new Staged(event("id", "k"), null, true);
    commit(
        given,
        given,
        new Staged(event("id", "K"), null, true),
        new Staged(event(new Kind("other", "Other", List.of(), 1), "id", "k"), null, true));
    sequence();
    commit(given);
    assertThat(sequence().end().position()).isEqualTo(3);
    assertThat(session.log().forgetIds(HOUR)).isFalse();
    await()
        .until(
            () -> {
              commit(given);
              return pass(Duration.ofMillis(1)).head().end().position() == 4;
            });
    await().until(() -> session.log().forgetIds(Duration.ZERO));
    commit(given);
    assertThat(sequence().end().position()).isEqualTo(5);
  }

  @Test
  void aDelayedEventTakesItsPlaceWhenItIsDue() {
    Instant now = Instant.now();
    commit(
        new Staged(event("far", "k"), now.plus(HOUR), false),
        new Staged(event("past", "k"), now.minus(HOUR), false),
        staged("plain", "k"));
    assertThat(sequence().nextDueIn().orElseThrow())
        .isBetween(HOUR.toMillis() / 2, HOUR.toMillis() + 1000);
    Instant soon = Instant.now().plusMillis(300);
    commit(
        new Staged(event("soon", "k"), soon, false),
        new Staged(event("with it", "k"), soon, false));
    await().until(() -> sequence().end().position() == 4);
    assertThat(Instant.now()).isAfter(soon.minusMillis(2));
    assertThat(loggedIds()).containsExactly("past", "plain", "soon", "with it");
  }

  @Test
  void delayedEventsThatKeepFallingDueDoNotHoldUpTheOthers() {
    Instant soon = Instant.now().plusMillis(300);
    commit(new Staged(event("delayed", "k"), soon, false));
    sequence();
    await().until(() -> head().nextDueIn().orElse(0) <= 0);
    commit(staged("plain", "k"));
    pass(HOUR);
    assertThat(loggedIds()).containsExactly("delayed", "plain");
  }

  @Test
  void aBacklogOfDueEventsDoesNotHoldUpOtherKeys() {
    letFallDue(3 * LogStore.PAGE, i -> "k" + i);
    commit(staged("live", "other"));

    assertThat(pass(HOUR).again()).isTrue();

    assertThat(loggedIds()).contains("live").doesNotContain("due-2999");
    assertThat(sequence().end().position()).isEqualTo(3001);
  }

  @Test
  void aLiveEventTakesTheDueEventsOfItsKeyAlongPastABacklog() {
    letFallDue(3 * LogStore.PAGE, i -> i >= 2500 && i % 2 == 0 ? "shared" : "k" + i);
    commit(new Staged(event("not due", "shared"), Instant.now().plus(HOUR.multipliedBy(2)), false));
    commit(staged("live", "shared"));
    List<String> inOrder =
        Stream.concat(IntStream.range(1250, 1500).mapToObj(i -> "due-" + 2 * i), Stream.of("live"))
            .toList();

    pass(HOUR);

    assertThat(loggedIdsOf("shared")).isEqualTo(inOrder);
    assertThat(sequence().end().position()).isEqualTo(3001);
  }

  @Test
  void liveEventsBehindALongBacklogOfTheirKeyWaitForItAndHoldUpNoOthers() {
    letFallDue(4 * LogStore.PAGE, i -> "crowded");
    commit(
        IntStream.range(0, 1500)
            .mapToObj(i -> staged("live-" + i, "crowded"))
            .toArray(Staged[]::new));
    commit(staged("other", "other"));

    pass(HOUR);

    assertThat(loggedIds()).contains("other").doesNotContain("live-0");
    sequence();
    assertThat(loggedIdsOf("crowded"))
        .isEqualTo(
            Stream.concat(
                    IntStream.range(0, 4000).mapToObj(i -> "due-" + i),
                    IntStream.range(0, 1500).mapToObj(i -> "live-" + i))
                .toList());
  }

  @Test
  void everyKeyKeepsItsOrderWhenMoreDueEventsShouldBeTakenAlongThanAPassMoves() {
    int keys = 600;
    letFallDue(6 * keys, i -> "k" + i % keys);
    commit(IntStream.range(0, keys).mapToObj(i -> staged("live", "k" + i)).toArray(Staged[]::new));

    sequence();

    assertThat(log().stream().map(Logged::event).collect(groupingBy(StoredEvent::key)).values())
        .hasSize(keys)
        .allSatisfy(
            events -> {
              assertThat(events).hasSize(7).last().extracting(StoredEvent::id).isEqualTo("live");
              assertThat(events.subList(0, 6))
                  .map(event -> Integer.parseInt(event.id().substring("due-".length())))
                  .isSorted();
            });
  }

  /**
   * Leaves events named due-0, due-1 and so on among the delayed ones, all due at one instant that
   * has passed.
   */
  private void letFallDue(int count, IntFunction<String> keys) {
    Instant later = Instant.now().plus(HOUR);
    commit(
        IntStream.range(0, count)
            .mapToObj(i -> new Staged(event("due-" + i, keys.apply(i)), later, false))
            .toArray(Staged[]::new));
    sequence();
    fixture.hastenDelayedEvents(HOUR);
    await().until(() -> head().nextDueIn().orElseThrow() <= 0);
  }

  private List<String> loggedIdsOf(String key) {
    return log().stream()
        .map(Logged::event)
        .filter(event -> key.equals(event.key()))
        .map(StoredEvent::id)
        .toList();
  }

  @Test
  void aReadIsBoundedInBytesButNeverEmpty() {
    append("k", "aaaaaaaa", "bbbbbbbb", "cccccccc");
    assertThat(session.log().read(0, 3, 1)).extracting(Logged::position).containsExactly(1L);
    assertThat(session.log().read(0, 3, 15)).extracting(Logged::position).containsExactly(1L, 2L);
    assertThat(session.log().read(1, 2, 1000)).extracting(Logged::position).containsExactly(2L);
  }

  @Test
  void theHeadTellsWhetherAPointIsInThisLog() {
    append("k", "a");
    Mark first = head().end();
    append("k", "b");
    assertThat(session.log().markAt(1)).contains(first);
    assertThat(session.log().markAt(3)).isEmpty();
    assertThat(session.log().head(first).continues()).isTrue();
    assertThat(session.log().head(new Mark(1, first.token() + 1)).continues()).isFalse();
    assertThat(session.log().sequence(new Mark(3, first.token()), 1, HOUR, 0).head().continues())
        .isFalse();
  }

  @Test
  void retentionTakesOnlyOldEventsBehindEveryCursorABatchAtATime() {
    append("k", IntStream.range(0, 1500).mapToObj(i -> "e" + i).toArray(String[]::new));
    Mark registeredAt = head().end();
    register(registration("undeployed"));
    append("k", "owed");
    assertThat(session.log().purge(HOUR)).isFalse();
    assertThat(session.log().purge(Duration.ZERO)).isTrue();
    assertThat(head().floor().position()).isEqualTo(LogStore.PAGE);
    assertThat(session.log().purge(Duration.ZERO)).isTrue();
    assertThat(session.log().purge(Duration.ZERO)).isFalse();
    assertThat(loggedIds()).containsExactly("owed");
    assertThat(head().floor()).isEqualTo(registeredAt);
    assertThat(session.log().head(registeredAt).continues()).isTrue();
  }
}
