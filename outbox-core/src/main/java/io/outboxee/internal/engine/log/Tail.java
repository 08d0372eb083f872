package io.outboxee.internal.engine.log;

import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.LogStore.Head;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * What this node knows of the log: its ends, and the events read last, which all consumers and
 * streams share. For the pump's thread, but for {@link #markStale} and {@link #signalsWork}.
 */
public final class Tail {

  private static final int PAGE_BYTES = 1 << 20;
  private static final long CACHE_BYTES = 16 << 20;
  private static final long POLL_WITH_SIGNALS = 1000;
  private static final long POLL_WITHOUT = 100;

  private final LogStore log;
  private final Map<Long, Logged> cache = new LinkedHashMap<>();
  private long cachedBytes;
  private Head head = new Head(Mark.START, Mark.START, -1, true, OptionalLong.empty(), false);

  /** If this is the end, somebody follows the log, and will want what comes next. */
  private long handedOutUpTo = -1;

  private boolean known;
  private boolean diverged;
  private long readAt;
  private volatile boolean stale = true;
  private volatile long pollMillis = POLL_WITHOUT;

  Tail(LogStore log) {
    this.log = log;
  }

  /** Has the next step read the head. */
  public void markStale() {
    stale = true;
  }

  /** Polls the head less often while other nodes can signal their changes. */
  public void signalsWork(boolean work) {
    pollMillis = work ? POLL_WITH_SIGNALS : POLL_WITHOUT;
  }

  /** The head as it was last read. */
  public Head head() {
    return head;
  }

  /** The end of the log as it was last read. */
  public Mark end() {
    return head.end();
  }

  /** When the first delayed event falls due. */
  long nextDueAt() {
    return head.nextDueIn().isPresent() ? readAt + head.nextDueIn().getAsLong() : Alarm.NEVER;
  }

  /** Reads the head if it may have changed. */
  public void poll(long now, Alarm alarm) {
    if (stale || now >= readAt + pollMillis) {
      stale = false;
      update(log.head(end()), now);
    }
    alarm.at(readAt + pollMillis);
  }

  /** Runs a pass of the sequencer, and tells whether another is needed at once. */
  boolean sequence(long token, Duration dedupWindow, long now) {
    stale = false;
    int readBytes = handedOutUpTo == end().position() ? PAGE_BYTES : 0;
    LogStore.Pass pass = log.sequence(end(), token, dedupWindow, readBytes);
    update(pass.head(), now);
    pass.read().stream()
        .filter(event -> event.position() <= end().position())
        .forEach(this::remember);
    trim();
    return pass.again();
  }

  private void update(Head newHead, long now) {
    head = newHead;
    readAt = now;
    if (known && !head.continues()) {
      diverged = true;
      forget();
    }
    known = true;
  }

  /** Drops the events that were read. */
  public void forget() {
    cache.clear();
    cachedBytes = 0;
  }

  /** Whether the log has stopped being the one seen before, since this was last asked. */
  boolean takeDiverged() {
    boolean was = diverged;
    diverged = false;
    return was;
  }

  /** The point at a position, if the log has it. */
  public Optional<Mark> markAt(long position) {
    if (position <= head.floor().position() || position >= end().position()) {
      return Stream.of(head.floor(), end()).filter(mark -> mark.position() == position).findAny();
    }
    Logged cached = cache.get(position);
    return cached == null ? log.markAt(position) : Optional.of(cached.mark());
  }

  /** The next events after a position before the end, or none if the log has a hole there. */
  public List<Logged> after(long position) {
    if (!cache.containsKey(position + 1)) {
      long upTo = Math.min(end().position(), position + LogStore.PAGE);
      log.read(position, upTo, PAGE_BYTES).forEach(this::remember);
    }
    List<Logged> page = new ArrayList<>();
    for (int bytes = 0; bytes < PAGE_BYTES && page.size() < LogStore.PAGE; ) {
      Logged next = cache.get(position + page.size() + 1);
      if (next == null) {
        break;
      }
      page.add(next);
      bytes += next.event().weight();
    }
    if (position + page.size() == end().position()) {
      handedOutUpTo = end().position();
    }
    trim();
    return page;
  }

  private void remember(Logged event) {
    if (cache.putIfAbsent(event.position(), event) == null) {
      cachedBytes += event.event().weight();
    }
  }

  private void trim() {
    for (Iterator<Logged> oldest = cache.values().iterator(); cachedBytes > CACHE_BYTES; ) {
      cachedBytes -= oldest.next().event().weight();
      oldest.remove();
    }
  }
}
