package io.outboxee.test.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.contract.Samples;
import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.Attempt;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Settings;
import io.outboxee.support.EngineSettings;
import io.outboxee.test.internal.MemoryStore;
import io.outboxee.test.internal.Timeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One node with default settings, whose consumer treats each event as the test says, and notes how
 * long the healthy ones have waited.
 */
final class Traffic implements AutoCloseable {

  final Timeline timeline;
  final Engine engine;

  /** The calls that were made, and how many of them failed. */
  int calls;

  int failures;

  /** Until then the consumer's downstream is away, and every call fails. */
  long downUntil;

  private final MemoryStore store;
  private final Sleepers sleepers;
  private final Map<String, Behaviour> behaviours = new HashMap<>();
  private final Map<String, Long> waitingSince = new LinkedHashMap<>();
  private final Map<String, Deque<String>> queues = new HashMap<>();
  private final List<String> violations = new ArrayList<>();
  private long longestWait;

  /** What the consumer does with an event: it takes a time, and then may throw. */
  record Behaviour(long millis, @Nullable RuntimeException failure) {
    static final Behaviour HEALTHY = new Behaviour(0, null);
    static final Behaviour POISON = failingAfter(0);

    static Behaviour failingAfter(long millis) {
      return new Behaviour(millis, new Fault("Poison"));
    }
  }

  Traffic(long seed) {
    timeline = new Timeline(new Random(new SplittableRandom(seed).nextLong()));
    store = new MemoryStore(timeline::now);
    sleepers = new Sleepers(timeline);
    Settings defaults = Settings.of(Map.of());
    var route = new TestRoute(false, false, attempts -> consume(attempts.get(0)));
    var mail =
        new ConsumerSpec(
            Samples.registration("mail"), ConsumerSettings.read(defaults), event -> route);
    engine = new Engine(store, EngineSettings.read(defaults), sleepers, "node", List.of(mail));
    engine.deliver();
  }

  private void consume(Attempt attempt) throws InterruptedException {
    calls++;
    Behaviour behaviour = behaviours.get(attempt.id());
    Deque<String> queue = queues.get(attempt.key());
    if (!attempt.id().equals(queue.peek())) {
      violations.add(attempt.id() + " began while " + queue.peek() + " was first of its key");
    }
    sleepers.sleep(behaviour.millis());
    if (timeline.now() < downUntil || behaviour.failure() != null) {
      failures++;
      throw behaviour.failure() == null ? new Fault("Down") : behaviour.failure();
    }
    queue.poll();
    Long since = waitingSince.remove(attempt.id());
    if (since != null) {
      longestWait = Math.max(longestWait, waitOf(since));
    }
  }

  /** Publishes events in one transaction, each with a key of its own. */
  void publish(int count, Behaviour behaviour) {
    publish(Collections.nCopies(count, behaviour), index -> "k" + behaviours.size());
  }

  void publish(List<Behaviour> events, IntFunction<String> keys) {
    store
        .begin()
        .commitAfter(
            () -> {
              for (int index = 0; index < events.size(); index++) {
                String key = keys.apply(index);
                String id = "e" + behaviours.size();
                behaviours.put(id, events.get(index));
                queues.computeIfAbsent(key, unused -> new ArrayDeque<>()).add(id);
                if (events.get(index).equals(Behaviour.HEALTHY)) {
                  waitingSince.put(id, timeline.now());
                }
                engine.stage(Samples.staged(id, key));
              }
            });
  }

  /** Publishes these events in one transaction, again and again for a time. */
  void trickle(List<Behaviour> events, long gap, long millis) {
    for (long passed = 0; passed < millis; passed += gap) {
      publish(events, index -> "k" + behaviours.size());
      timeline.runFor(gap);
    }
  }

  /** The longest that a healthy event has waited since it was published, or since an outage. */
  long longestWait() {
    assertThat(violations).isEmpty();
    return waitingSince.values().stream().mapToLong(this::waitOf).reduce(longestWait, Math::max);
  }

  private long waitOf(long since) {
    return timeline.now() - Math.max(since, downUntil);
  }

  int waiting() {
    return waitingSince.size();
  }

  @Override
  public void close() {
    engine.stop();
  }
}
