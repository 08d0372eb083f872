package io.outboxee.sse.internal.hub;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;

/** Runs the hub's tasks on the test's thread, by a clock that the test moves. */
final class SteppedThreads implements Threads {

  private record Timed(Duration due, long order, Runnable task) {}

  private final List<Runnable> ready = new ArrayList<>();
  private final PriorityQueue<Timed> timed =
      new PriorityQueue<>(Comparator.comparing(Timed::due).thenComparing(Timed::order));
  private Duration now = Duration.ZERO;
  private long order;

  @Override
  public void write(Runnable task) {
    ready.add(task);
  }

  @Override
  public Timer after(Duration delay, Runnable task) {
    var entry = new Timed(now.plus(delay), order++, task);
    timed.add(entry);
    return () -> timed.remove(entry);
  }

  /** Runs one task of the timer or the writers, chosen at random. */
  void step(Random random) {
    if (!(random.nextBoolean() && runTimer()) && !ready.isEmpty()) {
      ready.remove(random.nextInt(ready.size())).run();
    }
  }

  void settle() {
    for (int turns = 0; runTimer() || runWriter(); turns++) {
      assertThat(turns).as("turns without rest").isLessThan(1_000_000);
    }
  }

  void pass(Duration time) {
    Duration end = now.plus(time);
    settle();
    while (!timed.isEmpty() && timed.peek().due.compareTo(end) <= 0) {
      now = timed.peek().due;
      settle();
    }
    now = end;
  }

  long timers() {
    return timed.size();
  }

  private boolean runWriter() {
    if (ready.isEmpty()) {
      return false;
    }
    ready.remove(0).run();
    return true;
  }

  private boolean runTimer() {
    if (timed.isEmpty() || timed.peek().due.compareTo(now) > 0) {
      return false;
    }
    timed.remove().task.run();
    return true;
  }
}
