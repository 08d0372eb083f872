package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.contract.ContractPart;
import io.outboxee.contract.Samples;
import io.outboxee.contract.StoreFixture;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Engine;
import io.outboxee.node.ThreadScheduler;
import io.outboxee.spi.CleanThread;
import io.outboxee.spi.Settings;
import io.outboxee.support.EngineSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/**
 * Prints how long live events wait on PostgreSQL while an operator works on a million dead events
 * of another consumer. It runs only when it is named.
 */
class OperatorsBench extends ContractPart {

  private static final int DEAD = 1_000_000;
  private static final TestDatabase DATABASE = TestDatabase.POSTGRESQL;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Semaphore delivered = new Semaphore(0);

  OperatorsBench() {
    super(DATABASE.fixture(DATABASE.newSchema(), ""));
  }

  @Test
  void liveEventsBesideAnOperator() throws Exception {
    fill(register(Samples.registration("old")));
    DATABASE.execute("alter system set fsync = on; select pg_reload_conf()");
    Engine engine = start();
    OutboxAdmin admin = engine.admin();
    try {
      Runnable nothing = () -> await().pollDelay(Duration.ofSeconds(5)).until(() -> true);
      measure("warming up", engine, nothing);
      measure("no operator", engine, nothing);
      measure("status", engine, () -> assertThat(admin.status("old").dead()).isEqualTo(DEAD));
      measure("causes", engine, () -> assertThat(admin.causes("old")).hasSize(10));
      measure(
          "retry of 100,000",
          engine,
          () -> assertThat(admin.retry(Failures.dead("old").upTo(100_000))).isEqualTo(100_000));
      measure("removal", engine, () -> admin.remove("old"));
      assertThat(DATABASE.texts("select count(*) from " + parked())).containsExactly("0");
    } finally {
      engine.stop();
      threads.shutdown();
    }
  }

  private String parked() {
    return ((TestDatabase.Fixture) fixture).schema() + ".outbox_parked";
  }

  private void fill(long consumer) {
    DATABASE.execute(
        """
        insert into %s (consumer_id, position, token, logged_at, published_at, key_hash, part, bytes,
          fingerprint, attempts, dead, cause, error, event_id, event_type, lineage, topic, headers, payload)
        select %s, n, 1, 0, 0, n, n %% 16, 256, 0, 1, 1, 1 + n %% 10, 'Down', n, 'order', '', 'orders', '',
          repeat('e', 256)::bytea
        from generate_series(1, %s) as n;
        checkpoint"""
            .formatted(parked(), consumer, DEAD));
  }

  private Engine start() {
    Settings settings = Settings.of(Map.of());
    var route = new TestRoute(false, false, attempts -> delivered.release());
    var live =
        new ConsumerSpec(
            Samples.registration("live"), ConsumerSettings.read(settings), event -> route);
    var scheduler = new ThreadScheduler(Thread::new, Runnable::run, threads, CleanThread.PLAIN);
    var engine = new Engine(store, EngineSettings.read(settings), scheduler, "node", List.of(live));
    engine.deliver();
    return engine;
  }

  /** Publishes one event after another for as long as an action takes. */
  private void measure(String name, Engine engine, Runnable action) throws InterruptedException {
    List<Double> waits = new ArrayList<>();
    long start = System.nanoTime();
    CompletableFuture<Void> running = CompletableFuture.runAsync(action, threads);
    do {
      StoreFixture.Transaction transaction = fixture.begin();
      transaction.run(() -> engine.stage(Samples.staged("live", "k")));
      long committing = System.nanoTime();
      transaction.commit();
      assertThat(delivered.tryAcquire(2, TimeUnit.MINUTES)).isTrue();
      waits.add((System.nanoTime() - committing) / 1e6);
    } while (!running.isDone());
    running.join();
    waits.sort(null);
    System.out.printf(
        "%-18s took %5.1f s; %5d live events waited: median %.1f ms, 99%% %.1f ms, longest %.1f ms%n",
        name,
        (System.nanoTime() - start) / 1e9,
        waits.size(),
        waits.get(waits.size() / 2),
        waits.get(waits.size() * 99 / 100),
        waits.get(waits.size() - 1));
  }
}
