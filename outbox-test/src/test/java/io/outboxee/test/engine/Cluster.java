package io.outboxee.test.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.consumer.Router;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Settings;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Registration;
import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.Store;
import io.outboxee.support.EngineSettings;
import io.outboxee.test.internal.MemoryStore;
import io.outboxee.test.internal.Timeline;
import io.outboxee.test.simulation.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Engines on one timeline and one store, for tests that set a scene step by step. */
final class Cluster {

  static final Duration HOUR = Duration.ofHours(1);

  final Timeline timeline = new Timeline(new Random(1));
  final Map<String, String> settings = new HashMap<>();
  final Map<String, Integer> storeCalls = new HashMap<>();
  final Set<String> failing = new HashSet<>();
  final Map<String, Runnable> onceBefore = new HashMap<>();
  final Set<String> losingOneReply = new HashSet<>();
  final Map<String, Object> answers = new HashMap<>();
  MemoryStore store = new MemoryStore(timeline::now);

  private final Map<Engine, Timeline.Threads> threads = new HashMap<>();

  Cluster with(String key, String value) {
    settings.put("outbox." + key, value);
    return this;
  }

  ConsumerSpec consumer(String name, TestRoute.Body body) {
    return consumer(Samples.registration(name), new TestRoute(false, false, body));
  }

  ConsumerSpec consumer(Registration registration, Route route) {
    return consumer(registration, (Router) event -> route);
  }

  ConsumerSpec consumer(Registration registration, Router router) {
    Settings read = Settings.of(settings);
    return new ConsumerSpec(
        registration,
        ConsumerSettings.read(read).forConsumer(read, registration.name(), 0, 0),
        router);
  }

  /** A consumer that adds the id of each event to a list. */
  ConsumerSpec recording(String name, Collection<String> ids) {
    return consumer(name, attempts -> ids.add(attempts.get(0).id()));
  }

  /** A consumer that throws for one event, and accepts the others. */
  ConsumerSpec refusing(String name, String id, Exception refusal) {
    return refusing(name, id, refusal, new ArrayList<>());
  }

  /** The same, adding the id of each accepted event to a list. */
  ConsumerSpec refusing(String name, String id, Exception refusal, Collection<String> ids) {
    return consumer(
        name,
        attempts -> {
          if (attempts.get(0).id().equals(id)) {
            throw refusal;
          }
          ids.add(attempts.get(0).id());
        });
  }

  Engine start(ConsumerSpec... consumers) {
    Timeline.Threads own = timeline.newThreads();
    var engine =
        new Engine(
            following(Store.class, () -> store),
            EngineSettings.read(Settings.of(settings)),
            own,
            "node-" + threads.size(),
            List.of(consumers));
    threads.put(engine, own);
    engine.deliver();
    return engine;
  }

  void kill(Engine engine) {
    threads.get(engine).kill();
  }

  void freeze(Engine engine, long millis) {
    threads.get(engine).stall(millis);
  }

  /** Publishes events in one transaction. Each is given as its id, whose key ends at the dash. */
  void publish(Engine engine, Stream<String> ids) {
    store
        .begin()
        .commitAfter(() -> ids.forEach(id -> engine.stage(Samples.staged(id, id.split("-")[0]))));
  }

  void publish(Engine engine, String... ids) {
    publish(engine, Stream.of(ids));
  }

  static Stream<String> ids(String format, int count) {
    return IntStream.range(0, count).mapToObj(format::formatted);
  }

  /** Keys that all fall into one partition. */
  static Stream<String> keysOf(int partition, int count) {
    return ids("k%d", Integer.MAX_VALUE)
        .filter(key -> StoredEvent.partitionOf(StoredEvent.hash(key)) == partition)
        .limit(count);
  }

  /** Publishes events of this many MiB, each with its id as its key. */
  void publishLarge(Engine engine, int mebibytes, Stream<String> ids) {
    byte[] payload = new byte[mebibytes << 20];
    store
        .begin()
        .commitAfter(
            () ->
                ids.map(
                        id ->
                            new StoredEvent(
                                id,
                                Samples.KIND,
                                "orders",
                                id,
                                StoredEvent.hash(id),
                                Map.of(),
                                payload))
                    .forEach(event -> engine.stage(new Staged(event, null, false))));
  }

  void runFor(long millis) {
    timeline.runFor(millis);
  }

  /** Runs until a condition holds, which it must within this time. */
  void within(long millis, BooleanSupplier condition) {
    timeline.runUntil(condition, millis);
    assertThat(condition.getAsBoolean()).as("the condition after %d ms", millis).isTrue();
  }

  /** Counts the calls of the store, and follows it when a test swaps it as a restore would. */
  private <T> T following(Class<T> type, Callable<Object> target) {
    boolean isSession = Session.class.isAssignableFrom(type);
    return type.cast(
        java.lang.reflect.Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              Class<?> result = method.getReturnType();
              if (Session.class.isAssignableFrom(result) || (isSession && result.isInterface())) {
                return following(result, () -> method.invoke(target.call()));
              }
              if (!isSession) {
                storeCalls.merge(method.getName(), 1, Integer::sum);
              }
              Optional.ofNullable(onceBefore.remove(method.getName())).ifPresent(Runnable::run);
              if (failing.contains(method.getName())) {
                throw new Fault("Refused");
              }
              if (answers.containsKey(method.getName())) {
                return answers.get(method.getName());
              }
              try {
                Object reply = method.invoke(target.call(), arguments);
                if (losingOneReply.remove(method.getName())) {
                  throw new Fault("The reply is lost");
                }
                return reply;
              } catch (java.lang.reflect.InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
