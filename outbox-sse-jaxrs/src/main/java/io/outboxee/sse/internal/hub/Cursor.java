package io.outboxee.sse.internal.hub;

import io.outboxee.spi.Mark;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One subscriber's way through the log: from its inbox while it keeps up, and from {@link Pages}
 * while it does not. Only its writer calls it, but for {@link #dropOutdated}.
 */
final class Cursor {

  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final Inbox inbox;
  private final Selector selector;
  private final Pages pages;
  private final Threads threads;
  private final Runnable wake;

  private @Nullable Mark position;
  private int trusted = -1;
  private volatile @Nullable Read read;
  private volatile boolean paused;

  Cursor(
      @Nullable Mark start,
      Inbox inbox,
      Selector selector,
      Pages pages,
      Threads threads,
      Runnable wake) {
    this.position = start;
    this.inbox = inbox;
    this.selector = selector;
    this.pages = pages;
    this.threads = threads;
    this.wake = wake;
  }

  /** Every event up to here has been passed on. Null until this node has seen the log. */
  @Nullable Mark position() {
    if (position == null) {
      position = inbox.origin();
    }
    return position;
  }

  /**
   * Passes on one turn's events, or calls {@code reset} once it has moved past some that are gone.
   *
   * @return whether there is more at once; otherwise the subscriber is woken when there is
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  boolean advance(Consumer<Item.Stored> send, Runnable reset) {
    Mark at = position();
    if (at == null || paused) {
      return false;
    }
    dropOutdated();
    Read asked = read;
    if (asked == null) {
      Inbox.Next next = inbox.next(at, trusted);
      if (next instanceof Inbox.Live live) {
        return follow(at, live, send);
      }
      asked = new Read((Inbox.Behind) next, pages.after(at));
      read = asked;
      if (!asked.page.isDone()) {
        asked.page.whenComplete((page, failure) -> wake.run());
      }
    }
    if (!asked.page.isDone()) {
      return false;
    }
    read = null;
    return asked.page.isCompletedExceptionally() ? pause() : catchUp(at, asked, send, reset);
  }

  /** The epoch in which it read the events that it passed on last. */
  int epoch() {
    return trusted;
  }

  /** Goes back to a point of an earlier epoch, since what it passed on after that was not sent. */
  void rewind(Mark mark) {
    position = mark;
    trusted = -1;
    read = null;
  }

  /** Lets go of a page of an earlier epoch. On another thread, wake the subscriber afterwards. */
  void dropOutdated() {
    Read asked = read;
    if (asked != null && isOutdated(asked.behind.epoch())) {
      read = null;
    }
  }

  private boolean follow(Mark at, Inbox.Live live, Consumer<Item.Stored> send) {
    trusted = live.epoch();
    for (Item.Stored event : live.events()) {
      if (isOutdated(trusted)) {
        return true;
      }
      // A client that comes from a node ahead of this one has had the first few.
      if (event.mark.position() > at.position()) {
        send.accept(event);
        position = event.mark;
      }
    }
    Mark through = live.through();
    if (through != null && position != null && through.position() > position.position()) {
      position = through;
    }
    return live.more();
  }

  private boolean catchUp(Mark at, Read done, Consumer<Item.Stored> send, Runnable reset) {
    Optional<List<Item.Stored>> page = done.page.join();
    Mark from = done.behind.from();
    if (page.isEmpty()) {
      position = from;
      trusted = done.behind.epoch();
      reset.run();
      return true;
    }
    if (page.get().isEmpty() && at.position() <= from.position()) {
      // The log ends before this node's idea of it: a restore, of which the hub will hear.
      return pause();
    }
    trusted = done.behind.epoch();
    int weight = 0;
    for (Item.Stored event : page.get()) {
      if (isOutdated(trusted)) {
        break;
      }
      if (selector.takes(event)) {
        send.accept(event);
        weight += event.weight();
      }
      position = event.mark;
      if (weight >= Buffer.TURN) {
        break;
      }
    }
    return true;
  }

  /** Whether events have been erased since that epoch, or the database restored. */
  private boolean isOutdated(int epoch) {
    return epoch != inbox.epoch();
  }

  private boolean pause() {
    paused = true;
    threads.after(
        PAUSE,
        () -> {
          paused = false;
          wake.run();
        });
    return false;
  }

  private record Read(Inbox.Behind behind, CompletableFuture<Optional<List<Item.Stored>>> page) {}
}
