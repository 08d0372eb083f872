package io.outboxee.internal.engine.log;

import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.internal.engine.loop.Setback;
import io.outboxee.spi.EventLog;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.LogStore;
import io.outboxee.support.EngineSettings;

/** The log on this node. For the pump's thread, unless a method says otherwise. */
public final class Log {

  private final Tail tail;
  private final Sequencer sequencer;
  private final Followers followers;
  private final Retainer retainer;
  private final Scheduler scheduler;
  private final Setback sequencing = new Setback();

  /** Works on the pump's connection. */
  public Log(LogStore store, Scheduler scheduler, EngineSettings settings) {
    this.scheduler = scheduler;
    tail = new Tail(store);
    sequencer = new Sequencer(store, tail, scheduler, settings.dedupWindow());
    followers = new Followers(tail);
    retainer = new Retainer(store, tail, settings);
  }

  /** What this node knows of the log. */
  public Tail tail() {
    return tail;
  }

  /** Notes a commit, from any thread, and tells whether it is the first since the last pass. */
  public boolean committed() {
    return sequencer.committed();
  }

  /** Sequences what is due, and reads the head. A node that cannot sequence goes on reading. */
  public void advance(long now, Alarm alarm) {
    sequencing.attempt(now, scheduler, () -> sequencer.step(now, alarm));
    tail.poll(now, alarm);
  }

  /** Whether no event is staged or due. If one is, the next step takes it. */
  public boolean isDrained() {
    return sequencer.isDrained(scheduler.now());
  }

  /** Whether it has turned out to be another log, as after a restore. Listeners are then told. */
  public boolean takeDiverged() {
    boolean diverged = tail.takeDiverged();
    if (diverged) {
      followers.reset();
    }
    return diverged;
  }

  /** Drops the events that were read, and has the listeners do so, as after an erasure. */
  public void forget() {
    tail.forget();
    followers.forget();
  }

  /** Adds a listener, from any thread. */
  public void follow(EventLog.Listener listener) {
    followers.add(listener);
  }

  /** Removes a listener, from any thread. */
  public void unfollow(EventLog.Listener listener) {
    followers.remove(listener);
  }

  /** Gives the listeners at most a page of new events. */
  public void tellFollowers(long now, Alarm alarm) {
    followers.step(now, alarm);
  }

  /** Deletes at most a page of old events. */
  public void trim(long now, Alarm alarm) {
    retainer.step(now, alarm);
  }
}
