package io.outboxee.internal.engine.delivery;

import io.outboxee.EventReport.State;
import io.outboxee.internal.consumer.Route;
import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.spi.store.ParkedStore.Parked;
import org.jspecify.annotations.Nullable;

/** An unfinished event that a consumer holds in memory. Outside this package it is only offered. */
public final class Item {

  /** An event whose attempts have vanished with their node this often runs alone. */
  static final int SUSPECT_DEATHS = 2;

  /** What the database says of the event, or will once the next checkpoint is saved. */
  enum Row {
    /** Nothing: it is only in the log, after the cursor. */
    NONE,
    PARKED,
    /** It is parked, and its row says that an attempt has begun. */
    RUNNING
  }

  /**
   * A parked event that is due, or follows one that is.
   *
   * @param wanted whether the consumer still takes such events
   * @param last whether no parked event of its key comes after it
   */
  public record Offer(Item item, boolean wanted, boolean last) {}

  final Logged logged;
  final Route route;
  final int attempts;
  final int deaths;

  /** Whether a call of it has failed or was put off. An operator's retry does not change this. */
  final boolean hasFailed;

  Row row;

  /** Whether it must have a call to itself, as after a batch that failed. */
  boolean single;

  private @Nullable Room room;

  private Item(Logged logged, Route route, int attempts, int deaths, boolean hasFailed, Row row) {
    this.logged = logged;
    this.route = route;
    this.attempts = attempts;
    this.deaths = deaths;
    this.hasFailed = hasFailed;
    this.row = row;
  }

  /** An event from the log. */
  public static Item of(Logged logged, Route route) {
    return new Item(logged, route, 0, 0, false, Row.NONE);
  }

  /** An event from the parked rows. */
  public static Item of(Parked parked, Route route) {
    boolean hasFailed = parked.attempts() > 0 || !parked.error().isEmpty();
    return new Item(
        parked.logged(), route, parked.attempts(), parked.deaths(), hasFailed, Row.PARKED);
  }

  void enter(Room entered) {
    room = entered;
    entered.add(logged);
  }

  boolean isIn(Room some) {
    return room == some;
  }

  void leaveRoom() {
    if (room != null) {
      room.remove(logged);
      room = null;
    }
  }

  long position() {
    return logged.position();
  }

  StoredEvent event() {
    return logged.event();
  }

  Change change(State state, int newAttempts, int newDeaths, long delay, String error) {
    return new Change(position(), event().keyHash(), state, newAttempts, newDeaths, delay, error);
  }
}
