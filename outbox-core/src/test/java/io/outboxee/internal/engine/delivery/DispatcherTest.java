package io.outboxee.internal.engine.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Settings;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.Store;
import io.outboxee.support.EngineSettings;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Workers and their calls, with threads that the test runs by hand. */
class DispatcherTest implements Scheduler, Monitor {

  private final Queue<Runnable> workers = new ArrayDeque<>();
  private final List<String> told = new ArrayList<>();
  private final Dispatcher dispatcher =
      new Dispatcher(
          store(), this, EngineSettings.read(Settings.of(Map.of())), this, () -> told.add("wake"));
  private Runnable whileConnecting = () -> {};
  private Set<Long> receipted = Set.of();
  private boolean refusing;
  private long now = 100_000;

  private Window offer(Route route, String keys) {
    Settings settings = Settings.of(Map.of("outbox.batch-size", "3", "outbox.timeout", "1m"));
    Window window =
        dispatcher.open(
            new ConsumerSpec(
                Samples.registration("c"), ConsumerSettings.read(settings), event -> route));
    for (int number : List.of(0, 1)) {
      dispatcher.own(window, new Cursor(1, number, 1, 1, 0, 0), Set.of(), time -> true, 0);
    }
    dispatcher.offerLogged(window, Scene.items(route, keys), Set.of(), keys.length());
    return window;
  }

  private void runWorkers() {
    while (!workers.isEmpty()) {
      workers.remove().run();
    }
  }

  private Checkpoint checkpoint(Window window) {
    dispatcher.hurryCheckpoints();
    return dispatcher.takeCheckpoints(List.of(window), new Alarm()).get(0).checkpoint();
  }

  @Test
  void aWorkerIsAskedForOnceAndAgainIfItIsRefusedOrNeverComes() {
    refusing = true;
    offer(new TestRoute(false, false, attempts -> {}), "ab");
    refusing = false;

    dispatcher.recruit();
    now += 4999;
    dispatcher.recruit();
    assertThat(workers).hasSize(1);
    now++;
    dispatcher.recruit();

    assertThat(workers).hasSize(2);
  }

  @Test
  void theMonitorHearsOfEachCallAndThePumpOfEachFailure() {
    List<Exception> failures =
        List.of(new IOException(), new UnreadableEvent("Too new", true, null));
    offer(
        new TestRoute(
            false,
            false,
            attempts -> {
              told.add(dispatcher.isIdle() ? "idle" : "running");
              if (attempts.get(0).logged().position() > 1) {
                throw failures.get((int) attempts.get(0).logged().position() - 2);
              }
            }),
        "abc");

    runWorkers();

    assertThat(String.join(" ", told))
        .isEqualTo("c[1] running DELIVERED c[2] running FAILED wake c[3] running POSTPONED wake");
    assertThat(dispatcher.isIdle()).isTrue();
  }

  @Test
  void aTransactionDeliversOnlyWhatHasNoReceiptAndIsConfirmedAfterwards() {
    receipted = Set.of(2L, 4L);
    offer(new TestRoute(true, true, attempts -> told.add("got" + attempts.size())), "abcd");

    runWorkers();

    assertThat(String.join(" ", told))
        .isEqualTo("c[1, 2, 3] connect got2 confirm DELIVERED c[4] connect DELIVERED");
  }

  @Test
  void aTransactionThatHangsIsFailedAndThenAborted() {
    Window window =
        offer(
            new TestRoute(
                true,
                false,
                attempts -> {
                  dispatcher.supervise(now += 60_000, new Alarm());
                  dispatcher.supervise(now += 2000, new Alarm());
                }),
            "a");

    runWorkers();

    assertThat(told).containsExactly("c[1]", "connect", "abort", "FAILED", "wake");
    assertThat(Thread.interrupted()).isFalse();
    assertThat(Scene.changes(checkpoint(window))).containsExactly("1 RETRYING 1 0");
  }

  @Test
  void aCallThatIsBrokenOffWhileItConnectsNeverReachesItsConsumer() {
    whileConnecting = dispatcher::breakOffAll;
    Window window = offer(new TestRoute(true, false, attempts -> told.add("called")), "a");

    runWorkers();

    assertThat(told).doesNotContain("called");
    assertThat(Scene.changes(checkpoint(window))).containsExactly("1 RETRYING 0 0");
  }

  @Test
  void aFailureCostsAnAttemptInAPropagatorAndNoneInThePool() {
    Runnable failing =
        () -> {
          throw new IllegalStateException();
        };
    whileConnecting = failing;
    Window pool = offer(new TestRoute(true, false, attempts -> {}), "a");
    Window propagator =
        offer(new TestRoute(true, false, first -> failing.run(), attempts -> {}), "a");

    runWorkers();

    assertThat(Scene.changes(checkpoint(pool))).containsExactly("1 RETRYING 0 0");
    assertThat(Scene.changes(checkpoint(propagator))).containsExactly("1 RETRYING 1 0");
  }

  @Test
  void aPartitionWaitsWithItsHandoverOnceACallHasRunForALease() {
    var window = new AtomicReference<Window>();
    long lease = EngineSettings.read(Settings.of(Map.of())).lease().toMillis();
    List<Set<Integer>> fed = new ArrayList<>();
    TestRoute.Body handingOver =
        attempts -> {
          for (long millis : List.of(lease, 1L)) {
            now += millis;
            dispatcher.releaseAllBut(window.get(), Set.of(1), true);
            fed.add(dispatcher.demand(window.get(), 1, 0, false).read().keySet());
          }
        };
    window.set(offer(new TestRoute(false, false, handingOver), "a"));

    runWorkers();

    assertThat(fed).containsExactly(Set.of(1), Set.of(0, 1));
  }

  @Test
  void aPartitionThatStaysAfterAllGoesOnAndOneThatIsDroppedGoesAlone() {
    Window window = offer(new TestRoute(false, false, attempts -> {}), "a");
    dispatcher.releaseAllBut(window, Set.of(), false);
    runWorkers();
    assertThat(told).isEmpty();

    dispatcher.drop(window, Set.of(1));
    assertThat(dispatcher.releaseAllBut(window, Set.of(0), false)).containsExactly(0);
    dispatcher.recruit();
    runWorkers();

    assertThat(told).contains("DELIVERED");
  }

  @Test
  void itTellsWhichKeysItHoldsAndWhatItWouldTakeFromBeyond() {
    var route = new TestRoute(false, false, attempts -> {});
    Window window = offer(route, "a");
    Logged parked = Scene.event(2, 'b');

    dispatcher.offerLogged(
        window, List.of(Item.of(parked, route)), Set.of(parked.event().keyHash()), 2);
    dispatcher.offerAhead(window, Item.of(Scene.event(9, 'c'), route));

    assertThat(dispatcher.keys(window, false)).hasSize(3);
    assertThat(dispatcher.keys(window, true)).containsExactly(parked.event().keyHash());
    assertThat(dispatcher.takesAheadAfter(window)).isEqualTo(9);
  }

  private Store store() {
    Receipts receipts =
        new Receipts() {
          @Override
          public void connect() {
            told.add("connect");
            whileConnecting.run();
          }

          @Override
          public Set<Long> take(List<Receipt> wanted) {
            return wanted.stream()
                .map(receipt -> receipt.event().position())
                .filter(position -> !receipted.contains(position))
                .collect(Collectors.toSet());
          }

          @Override
          public void confirm() {
            told.add("confirm");
          }

          @Override
          public void abort() {
            told.add("abort");
          }
        };
    return (Store)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Store.class},
            (self, transact, arguments) -> {
              ((Store.Work) arguments[0]).run(receipts);
              return null;
            });
  }

  @Override
  public Ending calling(String consumer, List<Logged> events) {
    told.add(consumer + events.stream().map(Logged::position).toList());
    return (result, cause) -> told.add(result.name());
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public RandomGenerator random() {
    return new Random(1);
  }

  @Override
  public void execute(Runnable worker) {
    if (refusing) {
      throw new RejectedExecutionException();
    }
    workers.add(worker);
  }

  @Override
  public Loop loop(String name, Step step) {
    throw new AssertionError("Delivery has no loop");
  }

  @Override
  public void await(CompletableFuture<?> future, Duration timeout) {
    throw new AssertionError("Delivery never waits");
  }
}
