package io.outboxee.contract;

import static io.outboxee.contract.Samples.registration;
import static io.outboxee.contract.Samples.staged;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.ConsumerStatus;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.internal.consumer.Attempt;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.engine.Engine;
import io.outboxee.node.ThreadScheduler;
import io.outboxee.spi.CleanThread;
import io.outboxee.spi.Settings;
import io.outboxee.support.EngineSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The store under real engines on real threads. */
abstract class EngineContract extends ContractPart {

  private static final int KEYS = 30;

  private final Settings settings =
      Settings.of(
          Map.of(
              "outbox.retry.initial-delay",
              "5ms",
              "outbox.retry.max-attempts",
              "3",
              "outbox.lease",
              "1m"));
  private final ExecutorService workers = Executors.newCachedThreadPool();
  private final List<Engine> engines = new ArrayList<>();
  private final Map<String, List<Integer>> seen = new ConcurrentHashMap<>();

  EngineContract(StoreFixture fixture) {
    super(fixture);
  }

  @AfterEach
  void stopEngines() {
    engines.forEach(Engine::stop);
    workers.shutdown();
  }

  private Engine start(Route route) {
    var spec =
        new ConsumerSpec(registration("ledger"), ConsumerSettings.read(settings), event -> route);
    var engine =
        new Engine(
            store,
            EngineSettings.read(settings),
            new ThreadScheduler(Thread::new, Runnable::run, workers, CleanThread.PLAIN),
            "node-" + engines.size(),
            List.of(spec));
    engines.add(engine);
    engine.deliver();
    return engine;
  }

  private void record(List<Attempt> attempts) {
    attempts.forEach(
        attempt ->
            seen.computeIfAbsent(attempt.key(), key -> new CopyOnWriteArrayList<>())
                .add(Integer.valueOf(attempt.id())));
  }

  private void publish(Engine engine, int from, int upTo) {
    for (int round = from; round < upTo; round++) {
      String number = String.valueOf(round);
      StoreFixture.Transaction transaction = fixture.begin();
      transaction.run(
          () -> IntStream.range(0, KEYS).forEach(key -> engine.stage(staged(number, "k" + key))));
      transaction.commit();
    }
  }

  private void assertSeenOnceInOrder(int rounds) {
    assertThat(seen)
        .hasSize(KEYS)
        .allSatisfy(
            (key, numbers) ->
                assertThat(numbers).isEqualTo(IntStream.range(0, rounds).boxed().toList()));
  }

  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "true, true"})
  void keysStayInOrderThroughFailuresAndHandovers(boolean transactional, boolean batched) {
    var route =
        new TestRoute(
            transactional,
            batched,
            attempts -> {
              if (attempts.stream()
                  .anyMatch(
                      attempt ->
                          attempt.attempt() == 1
                              && Math.floorMod((attempt.key() + attempt.id()).hashCode(), 23)
                                  == 0)) {
                throw new IOException("Not yet");
              }
              record(attempts);
            });
    Engine first = start(route);
    publish(first, 0, 20);
    Engine second = start(route);
    publish(second, 20, 40);
    await().until(() -> first.admin().status("ledger").owners().size() == 2);
    publish(first, 40, 50);
    first.stop();
    publish(second, 50, 60);
    assertThat(second.admin().awaitIdle(Duration.ofMinutes(2))).isTrue();
    assertSeenOnceInOrder(60);
  }

  @Test
  void anOperatorSeesADeadEventAndRetriesIt() {
    var broken = new AtomicBoolean(true);
    Engine engine =
        start(
            new TestRoute(
                false,
                false,
                attempts -> {
                  if (broken.get() && "k0".equals(attempts.get(0).key())) {
                    throw new IOException("Broken");
                  }
                  record(attempts);
                }));
    OutboxAdmin admin = engine.admin();
    publish(engine, 0, 5);
    assertThat(admin.awaitIdle(Duration.ofMinutes(2))).isTrue();
    assertThat(admin.status("ledger"))
        .extracting(ConsumerStatus::pending, ConsumerStatus::parked, ConsumerStatus::dead)
        .containsExactly(0L, 4L, 1L);
    FailedEvent dead = admin.find(Failures.dead("ledger"), 10).get(0);
    assertThat(dead)
        .matches(event -> event.attempts() == 3 && event.error().contains("IOException: Broken"));
    assertThat(admin.event(dead.position()).orElseThrow().json()).isEqualTo("\"0\"");

    admin.pause("ledger");
    publish(engine, 5, 7);
    await().until(() -> admin.status("ledger").pending() == 2 * KEYS);
    broken.set(false);
    assertThat(admin.retry("ledger", dead.position())).isTrue();
    admin.resume("ledger");
    assertThat(admin.awaitIdle(Duration.ofMinutes(2))).isTrue();
    assertSeenOnceInOrder(7);
  }
}
