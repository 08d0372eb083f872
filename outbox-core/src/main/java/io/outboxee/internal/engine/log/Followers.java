package io.outboxee.internal.engine.log;

import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.EventLog;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tells the listeners of the {@link EventLog} what the log gains. For the pump's thread. */
final class Followers {

  private static final Logger LOG = System.getLogger(Followers.class.getName());

  private final Tail tail;
  private final Queue<EventLog.Listener> joining = new ConcurrentLinkedQueue<>();
  private final List<EventLog.Listener> listeners = new CopyOnWriteArrayList<>();
  private Mark told = Mark.START;

  Followers(Tail tail) {
    this.tail = tail;
  }

  /** From any thread. */
  void add(EventLog.Listener listener) {
    joining.add(listener);
  }

  /** From any thread. */
  void remove(EventLog.Listener listener) {
    joining.remove(listener);
    listeners.remove(listener);
  }

  void reset() {
    told = tail.end();
    forget();
  }

  /** Has the listeners drop the events that they hold. They stay where they are. */
  void forget() {
    listeners.forEach(listener -> tell(() -> listener.moved(told)));
  }

  void step(long now, Alarm alarm) {
    if (listeners.isEmpty()) {
      told = tail.end();
    }
    for (EventLog.Listener listener; (listener = joining.poll()) != null; ) {
      EventLog.Listener joined = listener;
      listeners.add(joined);
      tell(() -> joined.moved(told));
    }
    if (told.position() < tail.end().position()) {
      List<Logged> page = Collections.unmodifiableList(tail.after(told.position()));
      if (page.isEmpty()) {
        reset();
      } else {
        told = page.get(page.size() - 1).mark();
        listeners.forEach(listener -> tell(() -> listener.appended(page)));
      }
    }
    if (told.position() < tail.end().position()) {
      alarm.at(now);
    }
  }

  private static void tell(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException e) {
      LOG.log(Level.ERROR, "A listener of the log failed", e);
    }
  }
}
