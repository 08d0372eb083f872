package io.outboxee.sse.internal.hub;

import io.outboxee.spi.EventLog;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the log for subscribers that are behind. One read runs at a time, and reads sweep upwards
 * through the points that are asked for, so that each serves all who stand within its page. Pages
 * are kept for a moment, with their frames. Safe on any thread.
 */
final class Pages {

  private static final long MAX_WEIGHT = 16 << 20;
  private static final Duration KEEP = Duration.ofSeconds(5);
  private static final Comparator<Mark> ASCENDING =
      Comparator.comparingLong(Mark::position).thenComparingLong(Mark::token);

  private final Function<Mark, CompletableFuture<Optional<List<Logged>>>> log;
  private final Threads threads;
  private final Item.JsonReader json;

  private final NavigableMap<Mark, CompletableFuture<Optional<List<Item.Stored>>>> asked =
      new TreeMap<>(ASCENDING);
  private final NavigableMap<Long, Page> kept = new TreeMap<>();
  private final Deque<Page> oldestFirst = new ArrayDeque<>();
  private long weight;
  private boolean reading;
  private boolean expiryDue;
  private int epoch;

  Pages(
      Function<Mark, CompletableFuture<Optional<List<Logged>>>> log,
      Threads threads,
      Item.JsonReader json) {
    this.log = log;
    this.threads = threads;
    this.json = json;
  }

  /** Like {@link EventLog#after}. Subscribers at the same point share the result. */
  CompletableFuture<Optional<List<Item.Stored>>> after(Mark mark) {
    CompletableFuture<Optional<List<Item.Stored>>> result;
    boolean start;
    synchronized (this) {
      var nearest = kept.floorEntry(mark.position());
      List<Item.Stored> events = nearest == null ? List.of() : nearest.getValue().after(mark);
      if (!events.isEmpty()) {
        return CompletableFuture.completedFuture(Optional.of(events));
      }
      result = asked.computeIfAbsent(mark, first -> new CompletableFuture<>());
      start = !reading;
      reading = true;
    }
    if (start) {
      read(mark);
    }
    return result;
  }

  /** Forgets what was read, which may be from another log. */
  synchronized void restart() {
    epoch++;
    forgetDownTo(0);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void read(Mark mark) {
    int began;
    synchronized (this) {
      began = epoch;
    }
    // As a writer's task, this waits behind those whom the last page woke, so pages cannot pile up.
    CompletableFuture.completedFuture(mark)
        .thenCompose(log)
        .whenCompleteAsync(
            (events, failure) -> finish(mark, began, events, failure), threads::write);
  }

  private void finish(
      Mark mark, int began, Optional<List<Logged>> events, @Nullable Throwable failure) {
    List<Runnable> answers = new ArrayList<>();
    Mark next;
    synchronized (this) {
      if (failure != null) {
        asked.values().forEach(result -> answers.add(() -> result.completeExceptionally(failure)));
        asked.clear();
      } else if (began == epoch) {
        answer(mark, events, answers);
      }
      next = asked.higherKey(mark);
      if (next == null && !asked.isEmpty()) {
        next = asked.firstKey();
      }
      reading = next != null;
    }
    answers.forEach(Runnable::run);
    if (next != null) {
      read(next);
    }
  }

  private void answer(Mark mark, Optional<List<Logged>> logged, List<Runnable> answers) {
    Optional<List<Item.Stored>> events =
        logged.map(list -> list.stream().map(event -> new Item.Stored(event, json)).toList());
    give(mark, events, answers);
    if (events.isPresent() && !events.get().isEmpty()) {
      var page = new Page(mark, events.get());
      keep(page);
      for (Item.Stored event : page.events.subList(0, page.events.size() - 1)) {
        give(event.mark, Optional.of(page.after(event.mark)), answers);
      }
    }
  }

  private void give(Mark mark, Optional<List<Item.Stored>> events, List<Runnable> answers) {
    var result = asked.remove(mark);
    if (result != null) {
      answers.add(() -> result.complete(events));
    }
  }

  private void keep(Page page) {
    kept.put(page.start.position(), page);
    oldestFirst.add(page);
    weight += page.weight();
    forgetDownTo(MAX_WEIGHT);
    if (!expiryDue) {
      expiryDue = true;
      threads.after(KEEP, this::expire);
    }
  }

  /** Frees the memory. */
  private synchronized void expire() {
    expiryDue = false;
    forgetDownTo(0);
  }

  private void forgetDownTo(long limit) {
    while (weight > limit) {
      Page page = oldestFirst.remove();
      kept.remove(page.start.position(), page);
      weight -= page.weight();
    }
  }

  private record Page(Mark start, List<Item.Stored> events) {

    /** None unless the point is in this page, and not at its end. */
    List<Item.Stored> after(Mark mark) {
      long offset = mark.position() - start.position();
      if (offset >= events.size()) {
        return List.of();
      }
      Mark here = offset == 0 ? start : events.get((int) offset - 1).mark;
      return here.equals(mark) ? events.subList((int) offset, events.size()) : List.of();
    }

    long weight() {
      return events.stream().mapToLong(Item.Stored::weight).sum();
    }
  }
}
