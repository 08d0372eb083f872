package io.outboxee.sse.internal.hub;

import io.outboxee.spi.EventLog;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries the log from the engine's thread to the timer's. If that falls far behind, it jumps to
 * the end, and subscribers read what lies between from the log.
 */
final class Handoff implements EventLog.Listener {

  private static final long MAX_WEIGHT = 32 << 20;

  private final Threads threads;
  private final EventLog.Listener target;

  private @Nullable Mark jump;
  private List<Logged> pending = new ArrayList<>();
  private long weight;
  private boolean due;

  Handoff(Threads threads, EventLog.Listener target) {
    this.threads = threads;
    this.target = target;
  }

  @Override
  public synchronized void moved(Mark mark) {
    jump = mark;
    pending.clear();
    weight = 0;
    schedule();
  }

  @Override
  public synchronized void appended(List<Logged> events) {
    for (Logged event : events) {
      pending.add(event);
      weight += event.event().weight();
      if (weight > MAX_WEIGHT) {
        moved(event.mark());
      }
    }
    schedule();
  }

  private void schedule() {
    if (!due) {
      threads.after(Duration.ZERO, this::pass);
      due = true;
    }
  }

  private void pass() {
    Mark mark;
    List<Logged> events;
    synchronized (this) {
      mark = jump;
      events = pending;
      jump = null;
      pending = new ArrayList<>();
      weight = 0;
      due = false;
    }
    if (mark != null) {
      target.moved(mark);
    }
    target.appended(events);
  }
}
